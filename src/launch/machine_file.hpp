#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "launch/hosts.hpp"

namespace mpilab {

/// Reads the machine files of Open MPI, Hydra, PBS, SGE, LSF and Slurm, in any mixture. Throws an
/// Error that names the file, the line and the cause.
std::vector<Host> read_machine_file(const std::filesystem::path& path);
/// The same for a file's content; `name` is for errors.
std::vector<Host> parse_machine_file(const std::string& bytes, const std::string& name);

enum class Dialect {
  open_mpi,  ///< host slots=2
  hydra,     ///< host:2
  per_slot,  ///< One line for each slot, with just the name.
};

std::string format_machine_file(const std::vector<Host>& hosts, Dialect dialect);

}  // namespace mpilab

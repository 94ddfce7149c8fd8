#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "diagnose/finding.hpp"
#include "launch/site.hpp"

namespace mpilab {

bool is_c_source(const std::filesystem::path& file);
bool is_source(const std::filesystem::path& file);
/// Objects and libraries, which are only linked.
bool is_linker_input(const std::filesystem::path& file);

struct Sources {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;
};

struct Built {
  std::filesystem::path program;  ///< Empty if there are errors.
  std::vector<Finding> errors;
  bool has_our_constants = false;
};

/// Compiles a program with AddressSanitizer and our <mpi.h>, in the site's folder. Throws Error if
/// a file cannot be read, or if the compiler or MPI's header is at fault.
Built build_program(const Sources& sources, const Site& site);

/// Why this machine cannot compile an MPI program for the checker; empty if it can.
std::string compiler_trouble();

}  // namespace mpilab

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launch/hosts.hpp"

namespace mpilab {

enum class Scheduler { none, slurm, pbs, grid_engine, lsf };

std::string name_of(Scheduler scheduler);

struct Allocation {
  Scheduler scheduler = Scheduler::none;
  std::vector<Host> hosts;
};

/// The batch allocation that this process is in, read from its environment. Throws Error if that
/// announces one, but cannot be read.
std::optional<Allocation> current_allocation();

/// If this host submits jobs to a cluster of other hosts: the command that gets an allocation.
std::optional<std::string> login_node_advice();

}  // namespace mpilab

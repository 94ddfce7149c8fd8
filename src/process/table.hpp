#pragma once

// The processes of this host.

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "process/descriptor.hpp"

namespace mpilab {

struct Process {
  std::string name;
  pid_t parent = 0;
  bool is_runnable = false;  ///< It has a core, or waits for one or for the disk.
  Seconds cpu_time{};        ///< With that of its ended children.
};
using ProcessTable = std::map<pid_t, Process>;

/// The folder in /proc.
std::filesystem::path about(pid_t id);
ProcessTable living_processes();
/// `ids` with all their descendants.
std::set<pid_t> with_descendants(std::set<pid_t> ids, const ProcessTable& table);

/// Ends the processes that `find` gives, also those that they start meanwhile. `last_look` sees
/// each while it is stopped.
void end_processes(const std::function<std::set<pid_t>()>& find,
                   const std::function<void(pid_t)>& last_look = {});

}  // namespace mpilab

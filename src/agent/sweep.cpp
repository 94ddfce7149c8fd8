#include "agent/sweep.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <set>

#include "base/text.hpp"
#include "build_info.hpp"
#include "process/descriptor.hpp"
#include "wire/agent.hpp"

namespace mpilab::agent {
namespace {

namespace fs = std::filesystem;

struct Process {
  std::string name;
  pid_t parent = 0;
};

fs::path about(pid_t id) {
  return "/proc/" + std::to_string(id);
}

std::optional<Process> living_process(pid_t id) {
  const std::string stat = read_file_or_empty(about(id) / "stat");
  const auto open = stat.find('(');
  const auto close = stat.rfind(')');
  if (close == std::string::npos) return std::nullopt;
  const std::vector<std::string> words = split(stat.substr(close + 1, 32));
  if (words.size() < 2 || words[0] == "Z" || words[0] == "X") return std::nullopt;
  return Process{stat.substr(open + 1, close - open - 1),
                 parse_number<pid_t>(words[1]).value_or(0)};
}

bool is_launcher_daemon(const Process& process) {
  return process.name == "orted" || process.name == "prted" || process.name == "hydra_pmi_proxy";
}

std::set<pid_t> processes_of_job(const std::string& folder) {
  std::map<pid_t, Process> all;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const auto id = parse_number<pid_t>(entry.path().filename().native());
    const auto process = id ? living_process(*id) : std::nullopt;
    if (process) all.emplace(*id, *process);
  }

  const std::string mark = '\0' + (wire::job_variable + ("=" + folder)) + '\0';
  std::set<pid_t> ours;
  for (const auto& [id, process] : all) {
    if (contains('\0' + read_file_or_empty(about(id) / "environ"), mark)) {
      ours.insert(id);
      const auto parent = all.find(process.parent);
      if (parent != all.end() && is_launcher_daemon(parent->second)) ours.insert(parent->first);
    } else if (is_launcher_daemon(process) &&
               contains(read_file_or_empty(about(id) / "cmdline"), folder)) {
      ours.insert(id);
    }
  }
  for (std::size_t before = 0; before != ours.size();) {
    before = ours.size();
    for (const auto& [id, process] : all) {
      if (ours.contains(process.parent)) ours.insert(id);
    }
  }
  return ours;
}

/// MPICH cannot be told where to put its shared memory, nor Hydra its description of the hardware.
void remove_mpich_files(pid_t id) {
  std::vector<std::string> paths = split(read_file_or_empty(about(id) / "maps"));
  std::error_code ignored;
  for (fs::directory_iterator entry(about(id) / "fd", ignored), end; entry != end;
       entry.increment(ignored)) {
    paths.push_back(fs::read_symlink(entry->path(), ignored));
  }
  for (const std::string& entry : split(read_file_or_empty(about(id) / "environ"), {"\0", 1})) {
    if (entry.starts_with("HWLOC_XMLFILE=")) paths.push_back(entry.substr(entry.find('=') + 1));
  }
  for (const std::string& path : paths) {
    if (path.starts_with("/dev/shm/mpich_") || path.starts_with("/tmp/hydra_hwloc_xmlfile_")) {
      fs::remove(path, ignored);
    }
  }
}

}  // namespace

void sweep(const std::string& folder) {
  const Deadline deadline = after(Seconds{5});
  // All are stopped before any is killed, so that none forks away or reacts to another's end.
  std::set<pid_t> stopped;
  for (bool found = true; found && Clock::now() < deadline;) {
    found = false;
    for (const pid_t id : processes_of_job(folder)) {
      if (stopped.insert(id).second) found |= kill(id, SIGSTOP) == 0;
    }
  }
  if (!build_info::open_mpi) std::for_each(stopped.begin(), stopped.end(), remove_mpich_files);
  for (const pid_t id : stopped) kill(id, SIGKILL);
  while (Clock::now() < deadline) {
    std::erase_if(stopped, [](pid_t id) { return !living_process(id); });
    if (stopped.empty()) break;
    usleep(500);
  }
}

}  // namespace mpilab::agent

#include "agent/warden.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/landlock.hpp"
#include "process/table.hpp"
#include "wire/agent.hpp"

namespace mpilab::agent {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t most_file_mib = 256;
constexpr std::size_t most_files = 10'000;

struct Terms {
  uid_t user = 0;
  std::int64_t memory_mib = 0;
  std::size_t ranks = 0;
  rlim_t cpu_seconds = 0;
  std::string writable;
  std::vector<std::string> readable;
};

[[noreturn]] void become_inmate(const Terms& terms, char** command) {
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  // When the machine runs out of memory, this goes first.
  Descriptor(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC)).write_all("1000");
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_FSIZE, most_file_mib << 20);
  limit(RLIMIT_NOFILE, 512 + 16 * terms.ranks);
  if (terms.cpu_seconds > 0) limit(RLIMIT_CPU, terms.cpu_seconds);
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || chdir(terms.writable.c_str()) != 0)
    throw os_error("cannot enter " + terms.writable);
  if (!terms.readable.empty())
    landlock::restrict_to(terms.readable,
                          {terms.writable, "/dev/shm", "/dev/null", "/dev/ptmx", "/dev/pts"});
  if (terms.user != 0 &&
      (setgroups(0, nullptr) != 0 || setgid(terms.user) != 0 || setuid(terms.user) != 0)) {
    throw os_error("cannot become another user");
  }
  limit(RLIMIT_NPROC, 512 + 16 * terms.ranks);
  execvp(command[0], command);
  throw os_error(std::string("cannot start ") + command[0]);
}

std::set<pid_t> inmates() {
  std::set<pid_t> ids = with_descendants({getpid()}, living_processes());
  ids.erase(getpid());
  return ids;
}

std::int64_t memory_kib_of(pid_t id) {
  const std::vector<std::string> words = split(read_file_or_empty(about(id) / "status"));
  std::int64_t total = 0;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "RssAnon:" || words[i - 1] == "RssShmem:")
      total += parse_number<std::int64_t>(words[i]).value_or(0);
  }
  return total;
}

/// Also counts files that are open but deleted.
bool has_too_many_files(const Terms& terms, const std::set<pid_t>& ids) {
  const uid_t owner = terms.user != 0 ? terms.user : getuid();
  std::map<std::pair<dev_t, ino_t>, std::int64_t> sizes;
  std::error_code error;
  const auto weigh = [&](const fs::path& path, auto examine) {
    struct stat facts {};
    if (examine(path.c_str(), &facts) != 0 || facts.st_uid != owner) return;
    if (examine == lstat || (S_ISREG(facts.st_mode) && facts.st_nlink == 0))
      sizes[{facts.st_dev, facts.st_ino}] = facts.st_blocks * 512;
  };
  for (const char* folder : {terms.writable.c_str(), "/dev/shm"}) {
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         entry != end && sizes.size() <= most_files; entry.increment(error)) {
      weigh(entry->path(), lstat);
      // No file may hide in a folder that is closed to us.
      if (terms.user == 0 && fs::is_directory(entry->symlink_status(error)))
        fs::permissions(entry->path(), fs::perms::owner_all, fs::perm_options::add, error);
    }
  }
  for (const pid_t id : ids) {
    for (fs::directory_iterator entry(about(id) / "fd", error), end; entry != end;
         entry.increment(error))
      weigh(entry->path(), stat);
  }
  std::int64_t bytes = 0;
  for (const auto& [file, size] : sizes) bytes += size;
  return sizes.size() > most_files ||
         bytes > (most_file_mib + 8 * static_cast<std::int64_t>(terms.ranks)) << 20;
}

std::string find_breach(const Terms& terms, bool weighs_files) {
  const std::set<pid_t> ids = inmates();
  const std::size_t most_processes = 64 + 2 * terms.ranks;
  if (ids.size() > most_processes) return "it starts too many processes.";
  std::int64_t kib = 0;
  for (const pid_t id : ids) kib += memory_kib_of(id);
  if (kib > terms.memory_mib << 10)
    return "its processes hold more than " + std::to_string(terms.memory_mib) +
           " MiB of memory together.";
  return weighs_files && has_too_many_files(terms, ids)
             ? "it writes too many files, or too much to them."
             : "";
}

}  // namespace

int confine(std::span<char*> arguments) {
  const auto dashes = std::find_if(arguments.begin(), arguments.end() - 1,
                                   [](std::string_view word) { return word == "--"; });
  if (dashes - arguments.begin() < 5 || arguments.end() - dashes < 3)
    throw Error("confine lacks arguments");
  const auto number = [&](std::size_t at) { return parse_number<unsigned>(arguments[at]).value(); };
  const Terms terms{number(0), number(1),    number(2),
                    number(3), arguments[4], {arguments.begin() + 5, dashes}};

  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t ended;
  sigemptyset(&ended);
  sigaddset(&ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &ended, nullptr);
  const pid_t child = fork();
  if (child < 0) throw os_error("cannot start a process");
  if (child == 0) {
    sigprocmask(SIG_UNBLOCK, &ended, nullptr);
    become_inmate(terms, &dashes[1]);
  }
  // An inmate of our own user must not trace us.
  if (terms.user == 0) prctl(PR_SET_DUMPABLE, 0);

  std::optional<int> result;
  Deadline next_look = after(Seconds{0.04});
  for (int looks = 1; !result;) {
    const timespec pause{0, 20'000'000};
    sigtimedwait(&ended, nullptr, &pause);
    int status = 0;
    for (pid_t id = 0;
         Clock::now() < next_look + Seconds{0.04} && (id = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (id == child) result = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    if (result || Clock::now() < next_look) continue;
    if (const std::string breach = find_breach(terms, looks++ % 4 == 0); !breach.empty()) {
      std::fprintf(stderr, "\n%s%s\n", wire::limit_marker, breach.c_str());
      result = at_fault;
    }
    next_look = after(Seconds{0.04});
  }
  end_processes(inmates);
  return *result;
}

}  // namespace mpilab::agent

#pragma once

// One function for each command. Each returns the exit status, or throws Error.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "launch/placement.hpp"

namespace mpilab::cli {

/// What the command line said. An option means the same in every command that takes it.
struct Options {
  std::vector<std::string> operands;
  std::vector<std::string> program_arguments;  ///< What follows "--".
  LaunchOptions launch;
  std::optional<double> timeout;
  std::optional<std::uint64_t> seed;
  std::string json;
  std::string html;
  std::string dialect;
  std::string language;
  std::string assignment;
  std::vector<std::string> labs;
  std::optional<int> only_case;
  bool gdb = false;
  std::optional<int> gdb_rank;

  struct {
    std::vector<std::string> include_folders;
    std::vector<std::string> macros;
    std::vector<std::string> library_folders;
    std::vector<std::string> libraries;
    std::vector<std::string> arguments;
  } compiler;
};

ExitStatus build(const Options& options);
ExitStatus check(const Options& options);
ExitStatus demo(const Options& options);
ExitStatus doctor(const Options& options);
ExitStatus hint(const Options& options);
ExitStatus hosts(const Options& options);
ExitStatus lesson(const Options& options);
ExitStatus list(const Options& options);
ExitStatus new_workspace(const Options& options);
ExitStatus reset(const Options& options);
ExitStatus run(const Options& options);
ExitStatus solution(const Options& options);
ExitStatus watch(const Options& options);

}  // namespace mpilab::cli

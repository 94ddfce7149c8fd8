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
  std::string dialect;

  struct {
    std::vector<std::string> include_folders;
    std::vector<std::string> macros;
    std::vector<std::string> library_folders;
    std::vector<std::string> libraries;
    std::vector<std::string> arguments;
  } compiler;
};

ExitStatus demo(const Options& options);
ExitStatus doctor(const Options& options);
ExitStatus hosts(const Options& options);
ExitStatus list(const Options& options);
ExitStatus run(const Options& options);

}  // namespace mpilab::cli

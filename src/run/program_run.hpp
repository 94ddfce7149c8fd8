#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compile/compiler.hpp"
#include "launch/placement.hpp"
#include "wire/agent.hpp"

namespace mpilab {

struct RunRequest {
  /// Sources, or else one ready executable.
  Sources sources;
  std::vector<std::string> arguments;
  LaunchOptions launch;
  std::optional<Seconds> timeout;
  /// Gets the ranks' output, in whole lines except where a rank pauses within one.
  std::function<void(wire::Channel, std::string_view)> on_output;
};

struct RunResult {
  int ranks = 0;
  std::vector<Finding> findings;
  /// What the program used that is not modelled, and so not checked.
  std::vector<std::string> unchecked;
  /// What else the verdict does not cover, as sentences.
  std::vector<std::string> notes;
  /// The signal that cut the run short, if one did.
  int interrupted_by = 0;
};

/// Compiles a program if need be, runs it under the checker, and judges it. Rank 0 gets our
/// standard input. Throws Error if the fault is not the program's.
RunResult run_program(const RunRequest& request);

}  // namespace mpilab

#pragma once

#include "cli/commands.hpp"
#include "run/program_run.hpp"

namespace mpilab::cli {

/// To run the program that the operands name. It still lacks `on_output`.
RunRequest request_for_program(const Options& options);

}  // namespace mpilab::cli

#pragma once

#include "course/lab.hpp"
#include "diagnose/finding.hpp"
#include "trace/trace.hpp"

namespace mpilab {

/// Judges a program's calls by the ranks' tallies. The finding points into the trace.
std::optional<Finding> find_broken_limit(const std::vector<CallLimit>& limits,
                                         const trace::Trace& trace);

}  // namespace mpilab

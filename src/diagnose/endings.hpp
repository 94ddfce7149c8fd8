#pragma once

// Findings about how each rank ended, or why it did not.

#include "diagnose/finding.hpp"
#include "trace/trace.hpp"

namespace mpilab::diagnose {

/// What the ranks have reported themselves; ranks with the same fault in the same place are folded.
/// `with_echoes` keeps the library's complaints and crashes, which a mismatch may have caused.
std::vector<Finding> find_rank_faults(const trace::Trace& trace, bool with_echoes);

/// Says where each unfinished rank was. `reason` is the first sentence.
Finding explain_timeout(const trace::Trace& trace, const std::string& reason);

}  // namespace mpilab::diagnose

#pragma once

// What the compiler knows about a call's buffers. Our <mpi.h> passes it just before the call.

#include <string>

#include "rank/record/region.hpp"

namespace mpilab::record {

void forget_buffer_notes();

/// Why the region's datatypes do not fit the C type of its buffer; empty if they do, or if that is
/// not known.
std::string explain_misfit(const Call& call, const Region& region);

}  // namespace mpilab::record

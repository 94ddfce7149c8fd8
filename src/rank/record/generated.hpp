#pragma once

// What the generated file provides, and the part of it that is worth writing by hand. That file has
// a weak wrapper for every function of the installed <mpi.h>; those in this folder replace theirs.

#include <vector>

#include "rank/record/call.hpp"

namespace mpilab::record {

std::vector<MPI_Datatype> all_predefined_datatypes();

/// Runs a call that may wait for other ranks in a way that is not modelled.
template <class Library>
int pass_on(Call& call, Library library) {
  if (!call.is_checked()) return library();
  call.begin_wait(wire::Until::unknown);
  const int result = library();
  call.end_wait();
  return result;
}

}  // namespace mpilab::record

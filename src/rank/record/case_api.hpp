#pragma once

// What the runner asks of the recorder. Each case has a record of its own, with its own numbers.

#include <mpi.h>

#include <cstddef>

#ifdef MPILAB_RECORDER_IS_PRELOADED
#pragma weak mpilab_begin_case
#pragma weak mpilab_set_waiting
#pragma weak mpilab_end_case
#pragma weak mpilab_report_outputs
#endif

extern "C" {

/// From now on `world` stands in for MPI_COMM_WORLD. The first wildcard receives take `sources`.
void mpilab_begin_case(MPI_Comm world, const int* sources, std::size_t source_count);
/// Lets a spinning library yield its core, in calls that go round the recorder.
void mpilab_set_waiting(bool waiting);
/// The student's function has returned: the counterpart of MPI_Finalize.
/// False if a request is still active, so that its buffers must not be touched.
bool mpilab_end_case();
/// `outputs` are encoded Arrays. Unless `unloaded`, the function's static variables live on.
void mpilab_report_outputs(const char* outputs, std::size_t bytes, bool unloaded);
}

#pragma once

namespace mpilab {

/// For OMPI_MCA_osc. Debian's settings switch off the only component of Open MPI 4 that can make a
/// window of a single rank, or over TCP.
inline constexpr const char* open_mpi_windows = "^ucx";

}  // namespace mpilab

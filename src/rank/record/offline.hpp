#pragma once

namespace mpilab::record {

/// If mpilab has asked for it, this process and its children can open no more network sockets. It
/// serves sandboxes without namespaces, and must wait for MPI_Init, which needs the loopback.
void go_offline_if_asked();

}  // namespace mpilab::record

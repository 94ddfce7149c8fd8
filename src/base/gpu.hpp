#pragma once

#include <unistd.h>

namespace mpilab {

/// Whether this process can reach NVIDIA's driver, on Linux or under WSL.
inline bool has_nvidia_device() {
  return access("/dev/nvidiactl", R_OK | W_OK) == 0 || access("/dev/dxg", R_OK | W_OK) == 0;
}

}  // namespace mpilab

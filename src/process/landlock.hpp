#pragma once

// Limits which files a process may open. It needs Linux 5.13, but no namespace.

#include <string>
#include <vector>

namespace mpilab::landlock {

bool is_available();
/// For this process and all that it starts. Throws Error.
void restrict_to(const std::vector<std::string>& readable,
                 const std::vector<std::string>& writable);

}  // namespace mpilab::landlock

#pragma once

// What the driver of a kernel lab gets from the program around it: lab_NAME, or the kernel runner.

#include <string>

namespace mpilab {

/// The text of the answer's OpenCL kernels.
const char* kernel_source();
/// Prints a line in lab_NAME, once for all ranks.
void remark(const std::string& line);

}  // namespace mpilab

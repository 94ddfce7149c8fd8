#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "diagnose/finding.hpp"

namespace mpilab {

/// Whether a file is the system's, a library's or ours, and so not where a user should look.
bool is_library_file(const std::string& path);

/// The first errors in what GCC, Clang or the linker has printed, each on a line of the user's own.
/// Never empty.
std::vector<Finding> read_compile_errors(const std::string& output,
                                         const std::vector<std::filesystem::path>& sources);

}  // namespace mpilab

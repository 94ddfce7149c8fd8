#pragma once

#include <string>
#include <vector>

#include "course/verdict.hpp"
#include "run/execution.hpp"

namespace mpilab {

/// One self-contained HTML page, with the pictures of each run.
std::string to_page(const std::vector<Verdict>& verdicts);
std::string to_page(const RunResult& result, const std::string& title);

}  // namespace mpilab

#include "cli/student.hpp"

namespace mpilab::cli {

ExitStatus solution(const Options& options) {
  const auto [lab, language] = chosen_reading(options);
  terminal_for(options).print(read_file(lab.source("solution", language)));
  return all_well;
}

}  // namespace mpilab::cli

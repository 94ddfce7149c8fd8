#include "cli/student.hpp"

namespace mpilab::cli {

ExitStatus solution(const Options& options) {
  const auto [lab, language, shows_solution] = chosen_reading(options);
  if (!shows_solution) throw Error("this assignment withholds its solutions; try `mpilab hint`");
  terminal_for(options).print(read_file(lab.source("solution", language)));
  return all_well;
}

}  // namespace mpilab::cli

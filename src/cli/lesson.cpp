#include "cli/student.hpp"
#include "report/course.hpp"

namespace mpilab::cli {

ExitStatus lesson(const Options& options) {
  const auto [lab, language] = chosen_reading(options);
  const Terminal terminal = terminal_for(options);
  terminal.print(show_lesson(lab, language, terminal));
  return all_well;
}

}  // namespace mpilab::cli

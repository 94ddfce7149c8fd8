#include "cli/student.hpp"

namespace mpilab::cli {

ExitStatus reset(const Options& options) {
  const Workspace workspace = open_workspace();
  terminal_for(options).print(reset_answer(workspace, chosen_lab(workspace, options)));
  return all_well;
}

}  // namespace mpilab::cli

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/student.hpp"

namespace mpilab::cli {

ExitStatus new_workspace(const Options& options) {
  std::optional<Assignment> assignment;
  if (!options.assignment.empty() || !options.labs.empty())
    assignment = choose_assignment(options.assignment, options.labs);
  const Workspace workspace =
      Workspace::create(options.operands[0], chosen_language(options), assignment);
  const auto added = std::ssize(workspace.added());
  const auto kept = std::ssize(workspace.labs()) - added;
  terminal_for(options).print(
      fmt::format("Wrote {}{}. To begin:\n\n  cd {}\n  mpilab watch\n", count_of(added, "starter"),
                  kept > 0 ? ", and left " + count_of(kept, "file") + " of yours alone" : "",
                  shell_line(options.operands)));
  return all_well;
}

}  // namespace mpilab::cli

#include <fmt/format.h>

#include "cli/output.hpp"
#include "course/catalogue.hpp"
#include "report/json.hpp"

namespace mpilab::cli {

ExitStatus list(const Options& options) {
  const std::vector<Lab> labs = installed_labs();
  deliver(options.json, to_json(labs));
  if (options.json == "-") return all_well;
  for (const Lab& lab : labs)
    terminal_for(options).print(fmt::format("{:<12}{}\n", lab.name, lab.title));
  return all_well;
}

}  // namespace mpilab::cli

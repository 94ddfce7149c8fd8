#include "course/demo.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"

namespace mpilab::cli {

ExitStatus demo(const Options& options) {
  const std::vector<Lab> all = installed_labs();
  std::vector<Lab> labs;
  for (const std::string& name : options.operands) labs.push_back(find_lab(all, name));
  if (labs.empty()) labs = all;

  std::vector<std::string> arguments = options.program_arguments;
  if (options.seed) arguments.insert(arguments.end(), {"--seed", std::to_string(*options.seed)});
  const HostPool pool = choose_hosts(options.launch);
  const int ranks = choose_ranks(options.launch, pool);
  const Seconds timeout{options.timeout.value_or(60)};
  Launchpad pad(options.launch, narrow(pool, ranks));

  const Terminal terminal = terminal_for(options);
  std::vector<DemoResult> results;
  std::vector<std::string> failed;
  for (const Lab& lab : labs) {
    const DemoResult& result =
        results.emplace_back(run_demo(pad, lab, ranks, arguments, timeout,
                                      [&](const std::string& text) { terminal.print(text); }));
    if (result.outcome == DemoResult::Outcome::timed_out) {
      terminal.print(
          fmt::format("FAIL: timeout after {:g} s. --timeout allows more; `mpilab doctor` "
                      "finds hosts that cannot talk.\n",
                      timeout.count()));
    }
    if (result.outcome != DemoResult::Outcome::passed) failed.push_back(lab.name);
    terminal.print("\n");
    if (result.outcome == DemoResult::Outcome::timed_out && results.size() < labs.size()) {
      terminal.print(count_of(std::ssize(labs) - std::ssize(results), "lab") + " skipped\n");
      break;
    }
  }
  terminal.print(
      failed.empty()
          ? fmt::format("{} {} passed on {}\n", terminal.mark(Style::good),
                        count_of(std::ssize(labs), "lab"), count_of(ranks, "rank"))
          : fmt::format("{} {} failed\n", terminal.mark(Style::bad), join_with_and(failed)));
  deliver(options.json, to_json(results));
  return failed.empty() ? all_well : at_fault;
}

}  // namespace mpilab::cli

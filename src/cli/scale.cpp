#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/program.hpp"
#include "course/catalogue.hpp"
#include "course/needs.hpp"
#include "exercise/statistics.hpp"
#include "launch/installation.hpp"
#include "model/scaling.hpp"
#include "process/machine.hpp"
#include "report/findings.hpp"
#include "report/worked.hpp"
#include "run/printout.hpp"
#include "run/source_lines.hpp"
#include "survey/stopwatch.hpp"
#include "wire/timed_run.hpp"

namespace mpilab::cli {
namespace {

/// A list, or else the powers of two up to one number, or up to the slots or cores.
std::set<int> choose_rank_counts(const std::string& text, const HostPool& pool) {
  std::set<int> counts;
  for (const std::string& word : split(text, ", ")) {
    const std::optional<int> count = parse_number<int>(word);
    if (!count || *count < 1 || *count > 1'000'000)
      throw Error("-n takes whole numbers from 1 to 1000000, such as 1,2,4, not '" +
                  printable(word) + "'");
    counts.insert(*count);
  }
  if (counts.size() > 1) return counts;
  const int most = !counts.empty() ? *counts.begin()
                   : pool.listed   ? total_slots(pool.hosts)
                                   : usable_cores();
  for (int count = 1; count < most; count *= 2) counts.insert(count);
  counts.insert(most);
  return counts;
}

/// A file of that name comes first.
std::optional<Lab> lab_to_scale(const std::vector<std::string>& operands) {
  if (operands.size() > 1 || std::filesystem::is_regular_file(operands[0])) return std::nullopt;
  for (const Lab& lab : installed_labs()) {
    if (lab.name != operands[0]) continue;
    if (lab.kind != Lab::Kind::function)
      throw Error(lab.name + " does not share its work among ranks");
    if (const std::string lack = lack_for_running(lab); !lack.empty()) throw Error(lack);
    return lab;
  }
  return std::nullopt;
}

class ScalingRun {
 public:
  explicit ScalingRun(const Options& options)
      : options_(options),
        lab_(lab_to_scale(options.operands)),
        pool_(choose_hosts(options.launch)),
        counts_(choose_rank_counts(options.scale.ranks, pool_)) {}

  ExitStatus run() {
    Sources sources = request_.sources;
    sources.purpose = toolchain::Purpose::plain_program;
    if (lab_) sources.files = {installation::program("lab_" + lab_->name)};
    const Built built = has_sources(sources.files) ? build_program(sources, pad_.site)
                                                   : Built{find_executable(sources.files[0])};
    if (built.program.empty()) return report_fault({0, built.errors});

    // The counts take turns, so that a change in the machine hits all alike.
    const int repeats = options_.scale.repeats.value_or(5);
    const ShowProgress show = progress_line();
    for (int round = 1; round <= repeats; ++round) {
      for (const int ranks : counts_) {
        show(fmt::format("round {} of {}: {}", round, repeats, count_of(ranks, "rank")));
        if (!measure(built.program, ranks)) return at_fault;
      }
    }
    return hand_over(report_of(summary(), terminal_for(options_)), true, options_);
  }

 private:
  ExitStatus report_fault(RunResult result) {
    SourceLines([&](const std::string& module) { return pad_.staging.original(module); },
                options_.operands)
        .resolve(result.findings);
    Terminal(stderr).print(show_run(result, Terminal(stderr)));
    return at_fault;
  }

  bool measure(const std::filesystem::path& program, int ranks) {
    Execution execution{.program = program, .is_compiled_by_us = false, .input = ""};
    for (const std::string& word : options_.program_arguments)
      execution.arguments.push_back(replace_all(word, "{ranks}", std::to_string(ranks)));
    if (lab_) execution.arguments.emplace_back("--time");
    if (lab_ && options_.scale.is_weak) execution.arguments.emplace_back("--weak");
    diagnose::Checker checker(ranks);
    const survey::Stopwatch stopwatch(checker.trace, lab_.has_value());
    Printout errors(ranks, 2000);
    const auto keep_errors = [&](int rank, wire::Channel channel, std::string_view bytes) {
      if (channel == wire::Channel::errors) errors.add(rank, bytes);
    };
    const RunResult result = execute(pad_, checker, execution,
                                     {request_.timeout, keep_errors, [] { return std::string(); }});
    if (lab_ && errors.texts[0].starts_with(wire::refusal_of(lab_->name)))
      throw Error(std::string(trim(errors.texts[0])));
    if (has_error(result.findings)) {
      Terminal(stderr).print(printable(errors.texts[0]));
      report_fault(result);
      return false;
    }
    const auto [seconds, waiting] = stopwatch.read();
    seconds_[ranks].push_back(seconds);
    waiting_[ranks].push_back(waiting);
    if (checker.trace.is_blind()) unseen_.insert(result.unchecked.begin(), result.unchecked.end());
    return true;
  }

  model::Worked summary() {
    std::vector<model::ScalingPoint> points;
    std::vector<std::string> crowded;
    for (const int ranks : counts_) {
      const auto [median, low, high] = exercise::estimate_median(seconds_[ranks]);
      points.push_back({ranks, median, low, high, exercise::quantile(waiting_[ranks], 0.5)});
      if (pad_.is_crowded(ranks)) crowded.push_back(std::to_string(ranks));
    }
    model::Worked worked =
        model::scaling(printable(options_.operands[0]), points, options_.scale.is_weak);
    worked.figures.push_back({"oversubscribed_counts", static_cast<double>(crowded.size())});
    if (!crowded.empty())
      worked.steps.push_back("Warning: with " + join_with_and(crowded) +
                             " ranks there are more ranks than cores, so those times, and the fit, "
                             "measure the scheduler.");
    if (!unseen_.empty())
      worked.steps.push_back("Waiting is not seen after " +
                             join_with_and(std::vector(unseen_.begin(), unseen_.end())) + ".");
    return worked;
  }

  const Options& options_;
  RunRequest request_ = request_for_program(options_);
  std::optional<Lab> lab_;
  HostPool pool_;
  std::set<int> counts_;
  Launchpad pad_{options_.launch, pool_};
  std::map<int, std::vector<double>> seconds_;
  std::map<int, std::vector<double>> waiting_;
  std::set<std::string> unseen_;
};

}  // namespace

ExitStatus scale(const Options& options) {
  return ScalingRun(options).run();
}

}  // namespace mpilab::cli

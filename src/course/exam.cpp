#include "course/exam.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/function_exam.hpp"
#include "course/program_exam.hpp"

namespace mpilab {
namespace {

/// Adds the warnings that are not there yet.
void add_warnings(Trial& into, const Trial& trial) {
  for (const Finding& finding : trial.findings) {
    const bool is_known =
        std::any_of(into.findings.begin(), into.findings.end(),
                    [&](const Finding& known) { return known.kind == finding.kind; });
    if (!is_known) into.findings.push_back(finding);
  }
}

}  // namespace

Hall::Hall(const LaunchOptions& launch, const HostPool& hosts)
    : rank_counts(launch.ranks ? std::vector{choose_ranks(launch, hosts)}
                               : std::vector{3, 2, 4, 5, 8, 1}),
      most_ranks(*std::max_element(rank_counts.begin(), rank_counts.end())),
      has_fixed_ranks(launch.ranks.has_value()),
      pad(launch, narrow(hosts, most_ranks)) {}

std::unique_ptr<Exam> Exam::of(Hall& hall, const Lab& lab, const ExamOptions& options) {
  if (lab.kind == Lab::Kind::program) return std::make_unique<ProgramExam>(hall, lab, options);
  return std::make_unique<FunctionExam>(hall, lab, options);
}

std::vector<Finding> Exam::compile(const Sources& sources) {
  file_ = sources.files.at(0);
  lines_.emplace([this](const std::string& module) { return hall_.pad.staging.original(module); },
                 std::vector<std::string>(sources.files.begin(), sources.files.end()));
  built_ = build_program(sources, hall_.pad.site);
  lines_->resolve(built_.errors);
  return built_.errors;
}

void Exam::require_case(int number) const {
  if (number > case_count())
    throw Error(fmt::format("{} has {}, so there is no case {}", lab_.name,
                            count_of(case_count(), "case"), number));
}

Supervision Exam::supervise(Printout& printout) const {
  return {options_.timeout,
          [&printout](int rank, wire::Channel /*channel*/, std::string_view bytes) {
            printout.add(rank, bytes);
          },
          [this, &printout] {
            if (options_.on_tick) options_.on_tick();
            return printout.objection();
          }};
}

Variables Exam::limited(Variables variables) {
  variables[wire::memory_variable] = "256";
  return variables;
}

Verdict Exam::judge(const std::filesystem::path& file, std::optional<int> only_case) {
  require_case(only_case.value_or(1));
  Verdict verdict{.lab = lab_.name,
                  .file = file,
                  .cases = only_case ? 1 : case_count(),
                  .max_score = lab_.points};
  verdict.shown.findings = compile(begin(file));
  for (int done = 0; done < verdict.cases && verdict.has_passed(); ++done) {
    const int number = only_case.value_or(done + 1);
    Trial trial = run(number - 1);
    trial.number = number;
    if (done == 0 || has_error(trial.findings)) {
      verdict.shown = std::move(trial);
    } else {
      add_warnings(verdict.shown, trial);
    }
    if (verdict.has_passed()) ++verdict.cases_passed;
  }
  if (verdict.has_passed()) verdict.score = lab_.points;
  if (std::optional<Scene>& scene = verdict.shown.scene) {
    scene->title = lab_.name + ": " + verdict.shown.description;
    scene->findings = verdict.shown.findings;
    scene->printed = verdict.shown.printed;
  }
  return verdict;
}

std::vector<Finding> Exam::debug(const std::filesystem::path& /*file*/, int /*number*/,
                                 int /*rank*/) {
  throw Error(fmt::format(
      "{0} is a whole program: make it with `mpilab build {0}`, and run gdb on that", lab_.name));
}

}  // namespace mpilab

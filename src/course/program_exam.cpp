#include "course/program_exam.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cases/greeting.hpp"
#include "run/camera.hpp"

namespace mpilab {
namespace {

std::optional<Finding> find_wrong_line(const std::string& pattern,
                                       const std::vector<std::string>& printed) {
  const int size = static_cast<int>(printed.size());
  Finding finding{.kind = Kind::wrong_result};
  for (int rank = 0; rank < size; ++rank) {
    const std::string line = expected_line(pattern, rank, size);
    if (has_numbers_of(line, printed[rank])) continue;
    finding.involve(rank, nullptr);
    if (finding.message.empty()) {
      finding.message = fmt::format(
          "Rank {} should print a line such as \"{}\", with these numbers in this order{}.", rank,
          line, trim(printed[rank]).empty() ? ", but prints nothing" : "");
    }
  }
  return finding.ranks.empty() ? std::nullopt : std::optional(finding);
}

}  // namespace

ProgramExam::ProgramExam(Hall& hall, const Lab& lab, const ExamOptions& options)
    : Exam(hall, lab, options),
      rank_counts_(hall.has_fixed_ranks ? hall.rank_counts : std::vector{3, 2}) {}

Sources ProgramExam::begin(const std::filesystem::path& file) {
  hall_.pool.stop();
  return {.files = {file}};
}

Trial ProgramExam::run(int index) {
  const int ranks = rank_counts_.at(index);
  diagnose::Checker checker(ranks);
  Camera camera(checker.trace, options_.wants_scene);
  Printout printout(ranks, kept_output);
  RunResult result =
      execute(hall_.pad, checker,
              {.program = built_.program, .variables = limited(built_.variables()), .input = ""},
              supervise(printout));
  std::vector<Finding>& findings = result.findings;
  if (!has_error(findings)) {
    if (const auto wrong = find_wrong_line(lab_.prints, printout.texts))
      findings.insert(findings.begin(), *wrong);
  }
  for (Finding& finding : findings) {
    if (finding.where.empty())
      finding.where = {{.ranks = finding.ranks, .place = WantedFunction{"main"}.place_in(file_)}};
  }
  lines_->resolve(findings);
  return {.description = count_of(ranks, "rank"),
          .findings = findings,
          .printed = printout.texts,
          .unchecked = result.unchecked,
          .scene = camera.develop(place_ranks(hall_.pad.site.pool().hosts, ranks), *lines_)};
}

}  // namespace mpilab

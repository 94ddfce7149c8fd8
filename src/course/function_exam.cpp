#include "course/function_exam.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "cases/provenance.hpp"
#include "course/lab_parts.hpp"
#include "course/ledger.hpp"
#include "process/machine.hpp"
#include "run/camera.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;

/// Small cases come before large ones. Without `arguments`, they are the lab's whole plan.
std::vector<Case> load_cases(const Lab& lab, const std::vector<int>& rank_counts,
                             std::uint64_t seed, const std::optional<toolchain::Words>& arguments) {
  Command command{{parts_of(lab) / "case_writer", fmt::format("{}", fmt::join(rank_counts, ",")),
                   "--seed", std::to_string(seed)}};
  toolchain::append(command.words, arguments.value_or(toolchain::Words{"--all-cases"}));
  Child writer(command);
  Captured written = collect(writer, after(Seconds{300}), SIZE_MAX);
  if (!written.ok())
    throw Error(
        fmt::format("the cases of {} cannot be made: {}", lab.name, printable(written.errors)));
  wire::FrameReader frames;
  frames.inbox() = std::move(written.output);
  std::vector<Case> cases;
  while (const auto frame = frames.next()) cases.push_back(wire::decode<Case>(*frame));
  std::stable_partition(cases.begin(), cases.end(), std::not_fn(&Case::is_large));
  return cases;
}

std::optional<Finding> find_wrong_result(const Case& wanted, const std::vector<Arrays>& got,
                                         const Ledger& ledger) {
  const std::vector<Difference> differences = compare(wanted.expected, got);
  if (differences.empty()) return std::nullopt;
  Finding finding{.kind = Kind::wrong_result,
                  .message = explain_difference(wanted, got, differences[0]),
                  .picture = draw_difference(wanted, got, differences[0])};
  for (const Difference& difference : differences) {
    finding.involve(difference.rank, nullptr);
    for (const trace::Site* site : ledger.sources_of(difference.rank))
      finding.involve(difference.rank, site);
  }
  return finding;
}

}  // namespace

WantedFunction wanted_function(const Lab& lab, const fs::path& file) {
  if (is_c_source(file) && lab.c_signature.empty())
    throw Error("the lab " + lab.name + " takes no answer in C");
  return {lab.function, lab.signature_in(is_c_source(file) ? Language::c : Language::cpp)};
}

FunctionExam::FunctionExam(Hall& hall, const Lab& lab, const ExamOptions& options)
    : Exam(hall, lab, options) {
  const auto add = [&](std::vector<Case> cases, bool is_hidden) {
    for (Case& one : cases) {
      plan_.push_back({one.ranks(), one.description, is_hidden});
      most_ranks_ = std::max(most_ranks_, one.ranks());
      cases_.push_back(std::move(one));
    }
  };
  add(load_cases(lab, hall.rank_counts, options.seed, options.demo_arguments), false);
  if (cases_.empty()) throw Error("the lab " + lab.name + " has no case for so many ranks");
  // Students see data of the first seeds, which must say nothing about these.
  std::mt19937_64 seeds(~options.seed);
  for (const auto& [ranks, arguments] : lab.hidden) {
    add(load_cases(lab, {ranks}, seeds(),
                   arguments.empty() ? std::nullopt : std::optional(arguments)),
        true);
  }
}

std::vector<Finding> FunctionExam::build(const HandIn& answer) {
  const fs::path file = absolute(answer.path).lexically_normal();
  function_place_ = wanted_function(lab_, file).place_in(file);
  return adopt(build_program(begin(file), hall_.pad.site), file.parent_path(),
               answer.shown_folder.value_or(answer.path.parent_path()));
}

Sources FunctionExam::begin(const fs::path& file) {
  if (hall_.pool.holds_answer()) hall_.pool.stop();
  // The ranks start while the compiler works.
  Built expected;
  expected.needs.scan(read_file_or_empty(file));
  hall_.pool.warm_up(most_ranks_, limited(expected.variables()));
  library_.clear();
  return {.files = {file},
          .link_flags = answer_link_flags(lab_),
          .purpose = toolchain::Purpose::checked_answer,
          .function = wanted_function(lab_, file),
          .precompiled = &hall_.headers};
}

void FunctionExam::get_ready(const fs::path& file) {
  begin(file);
  hall_.headers.prepare(read_file_or_empty(file), is_c_source(file));
}

std::vector<wire::CaseOrder> FunctionExam::orders_for(const Case& wanted) {
  if (hall_.pool.holds_answer()) {
    const fs::path copy = built_.program.string() + "-" + random_digits(6);
    fs::copy_file(built_.program, copy);
    library_ = hall_.pool.stage(copy);
  }
  if (library_.empty()) library_ = hall_.pool.stage(built_.program);
  hall_.pool.warm_up(most_ranks_, limited(built_.variables()));
  std::vector<wire::CaseOrder> orders;
  for (int rank = 0; rank < wanted.ranks(); ++rank) {
    wire::CaseOrder& order =
        orders.emplace_back(wire::CaseOrder{library_, wanted.ranks(), wanted.inputs[rank]});
    order.stays_loaded = built_.needs.boost;
    for (const Array& array : wanted.expected[rank].all) order.wanted.push_back(array.name);
  }
  return orders;
}

FunctionExam::Attempt FunctionExam::attempt(const Case& wanted,
                                            const std::optional<Wildcards::Detour>& detour) {
  std::vector<wire::CaseOrder> orders = orders_for(wanted);
  if (detour) orders[detour->rank].wildcard_sources = detour->sources;
  diagnose::Checker checker(wanted.ranks());
  const Ledger ledger(checker.trace, lab_.rule, built_.needs.boost);
  const Wildcards wildcards(checker.trace);
  Camera camera(checker.trace, options_.wants_scene);
  Printout printout(wanted.ranks(), kept_output);
  auto [findings, outputs] = hall_.pool.run(checker, orders, supervise(printout));

  Attempt result{.has_taken_detour = detour && wildcards.has_taken(*detour)};
  for (const Finding& finding : findings) {
    if (const auto other_way = wildcards.detour_for(finding)) result.detours.push_back(*other_way);
  }
  if (outputs && !has_error(findings)) {
    std::optional<Finding> fault = find_wrong_result(wanted, *outputs, ledger);
    if (!fault) fault = ledger.find_breach(wanted);
    if (fault) findings.insert(findings.begin(), *fault);
  }
  for (Finding& finding : findings) {
    if (lab_.rule && !ledger.is_taught("MPI_Sendrecv"))
      finding.message = replace_all(finding.message, ", or use MPI_Sendrecv", "");
  }
  resolve(findings, function_place_);

  const auto& unchecked = checker.trace.unchecked();
  result.trial = {.findings = std::move(findings),
                  .printed = printout.texts,
                  .unchecked = {unchecked.begin(), unchecked.end()},
                  .scene = camera.develop(hall_.pool.placement(), *lines_)};
  if (std::optional<Scene>& scene = result.trial.scene) {
    scene->before = wanted.inputs;
    scene->after = outputs.value_or(std::vector<Arrays>());
    scene->expected = wanted.expected;
  }
  return result;
}

Trial FunctionExam::run(int index) {
  const Case& wanted = cases_.at(index);
  Attempt first = attempt(wanted, std::nullopt);
  if (has_error(first.trial.findings)) return std::move(first.trial);
  // A result that depends on who wins a race is right only by luck.
  for (const Wildcards::Detour& detour : first.detours) {
    Attempt second = attempt(wanted, detour);
    if (!second.has_taken_detour || !has_error(second.trial.findings)) continue;
    second.trial.findings[0].message += fmt::format(
        " This happens when rank {}'s receive from MPI_ANY_SOURCE takes the message of rank {}, as "
        "it may at any time. Name the source.",
        detour.rank, detour.sources.back());
    return std::move(second.trial);
  }
  return std::move(first.trial);
}

std::vector<Finding> FunctionExam::debug(const fs::path& file, int number, int rank) {
  require_case(number);
  const Case& wanted = cases_.at(number - 1);
  if (rank >= wanted.ranks())
    throw Error(fmt::format("case {} has {}, so there is no rank {}", number,
                            count_of(wanted.ranks(), "rank"), rank));
  if (!hall_.pad.site.pool().is_all_local())
    throw Error("--gdb needs all ranks on this host; add --local in place of a machine file");
  if (!find_program("gdb")) throw Error("gdb is not installed");
  Sources sources = begin(file);
  sources.purpose = toolchain::Purpose::debugged_answer;
  if (std::vector<Finding> errors =
          adopt(build_program(sources, hall_.pad.site), file.parent_path(), file.parent_path());
      !errors.empty())
    return errors;

  const auto debugger = [&](int process) {
    return Command{
        {"gdb", "-q", "-iex", "set print thread-events off", "-iex", "set debuginfod enabled off",
         "-p", std::to_string(process), "-ex", "set confirm off", "-ex",
         fmt::format("tbreak -source '{}' -function {}", file.filename().string(), lab_.function),
         "-ex", "continue"},
        {},
        true};
  };
  const auto show = [](int from, wire::Channel /*channel*/, std::string_view bytes) {
    for (const std::string& line : split(bytes, "\n"))
      fmt::print(stderr, "rank {} | {}\n", from, printable(line));
  };
  hall_.pool.debug(orders_for(wanted), rank, debugger, {.on_output = show});
  return {};
}

}  // namespace mpilab

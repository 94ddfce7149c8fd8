#include "run/execution.hpp"

#include <algorithm>
#include <csignal>

#include "run/referee.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;
using trace::Rank;
using trace::Stage;

/// Follows a job to its verdict.
class Run {
 public:
  Run(Launchpad& pad, diagnose::Checker& checker, const Execution& execution,
      const Supervision& supervision)
      : pad_(pad), checker_(checker), execution_(execution), supervision_(supervision) {}

  RunResult judge() {
    RunResult result{.ranks = static_cast<int>(checker_.trace.ranks().size())};
    std::vector<std::string> words{pad_.staging.program(execution_.program)};
    for (const std::string& argument : execution_.arguments)
      words.push_back(stage_if_file(argument));
    const std::string timeout_reason = watch(words, result);
    require_sound_mpi(execution_.is_compiled_by_us);

    result.findings = checker_.conclude(timeout_reason);
    result.unchecked.assign(checker_.trace.unchecked().begin(), checker_.trace.unchecked().end());
    if (checker_.trace.is_blind())
      result.notes.emplace_back("Because of that, messages and deadlocks were not checked either.");
    return result;
  }

 private:
  [[nodiscard]] bool all_ranks(const std::function<bool(const Rank&)>& predicate) const {
    return std::all_of(checker_.trace.ranks().begin(), checker_.trace.ranks().end(), predicate);
  }

  /// An argument that names a file which some host lacks becomes the path of its copy.
  std::string stage_if_file(const std::string& argument) {
    std::error_code ignored;
    if (!fs::is_regular_file(argument, ignored)) return argument;
    const fs::path staged = pad_.staging.file(argument);
    return staged == absolute(fs::path(argument)).lexically_normal() ? argument : staged.string();
  }

  std::string watch(const std::vector<std::string>& words, RunResult& result) {
    RecordedJob job(pad_, result.ranks, words, execution_.variables,
                    {[&](int rank, const wire::Event& event) { checker_.trace.read(rank, event); },
                     supervision_.on_output,
                     [&](const wire::RankEnded& end) {
                       checker_.trace.end(end.rank, {end.status, end.signal, end.out_of_memory});
                     }});
    job.set_input(execution_.input);
    Referee referee(checker_, supervision_, !pad_.site.pool().is_all_local());
    Deadline finalize_deadline = never;
    std::string reason;
    try {
      reason = referee.watch(job, [&] {
        if (finalize_deadline == never &&
            all_ranks([](const Rank& rank) { return rank.stage >= Stage::finalizing; })) {
          finalize_deadline =
              after(std::min(Seconds{10}, supervision_.timeout.value_or(Seconds{20}) / 2));
        }
        return all_ranks([&](const Rank& rank) {
          return rank.ending ||
                 (rank.stage == Stage::finalizing && Clock::now() > finalize_deadline);
        });
      });
    } catch (const Interrupted& interrupted) {
      if (!execution_.reports_on_interrupt || interrupted.signal != SIGINT ||
          !job.have_all_started())
        throw;
      referee.locate(job);
      result.interrupted_by = interrupted.signal;
      reason = "The run was interrupted.";
    }

    // Once all ranks have called MPI_Finalize, what the library does in it is not the program's
    // fault.
    const auto is_through = [](const Rank& rank) {
      return rank.ending || rank.stage == Stage::finalizing;
    };
    if (finalize_deadline != never && all_ranks(is_through)) {
      if (Clock::now() > finalize_deadline || !reason.empty()) {
        result.notes.emplace_back(
            "The MPI library hung inside MPI_Finalize, so what follows that call did not run.");
      }
      reason.clear();
    }
    return reason;
  }

  void require_sound_mpi(bool compiled) const {
    const auto& ranks = checker_.trace.ranks();
    if (std::any_of(ranks.begin(), ranks.end(),
                    [](const Rank& rank) {
                      return rank.stage == Stage::initializing && (rank.ending || rank.crash);
                    }) &&
        all_ranks([](const Rank& rank) { return rank.stage != Stage::starting; })) {
      throw Error("MPI_Init fails here, whatever the program; `mpilab doctor` may find the cause");
    }
    const bool saw_nothing = all_ranks([](const Rank& rank) {
      return rank.stage == Stage::starting && rank.ending && rank.problems.empty();
    });
    if (saw_nothing && (checker_.trace.is_blind() || (!compiled && all_ranks([](const Rank& rank) {
                          return rank.ending->status == 0 && rank.ending->signal == 0;
                        })))) {
      throw Error(
          "the program made no call to MPI's C interface in a shared library, so there is nothing "
          "to "
          "check. Is it an MPI program in C or C++, and linked dynamically?");
    }
  }

  Launchpad& pad_;
  diagnose::Checker& checker_;
  const Execution& execution_;
  const Supervision& supervision_;
};

}  // namespace

RunResult execute(Launchpad& pad, diagnose::Checker& checker, const Execution& execution,
                  const Supervision& supervision) {
  return Run(pad, checker, execution, supervision).judge();
}

}  // namespace mpilab

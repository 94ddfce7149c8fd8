#include "run/program_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "build_info.hpp"
#include "run/line_merger.hpp"
#include "run/referee.hpp"
#include "run/source_lines.hpp"
#include "wire/ring.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;
using trace::Rank;
using trace::Stage;

/// A ready executable, which the recorder can see into.
fs::path find_executable(const fs::path& name) {
  const auto path = find_program(exists(name) ? absolute(name) : name);
  if (!path) {
    throw Error(exists(name)
                    ? name.string() +
                          " is neither an executable nor a source file (.c, .cpp, .cc, .cxx)"
                    : name.string() + ": no such file");
  }
  for (const std::string& line : split(capture({{"ldd", *path}}, Seconds{10}).output, "\n")) {
    const std::vector<std::string> words = split(line);
    if (contains(line, "=> not found"))
      throw Error(fmt::format("{} needs {}, which is not found", name.string(), words[0]));
    std::error_code ignored;
    if (words.size() > 2 && is_mpi_library(words[0]) &&
        !fs::equivalent(words[2], build_info::mpi_library, ignored)) {
      throw Error(
          fmt::format("{} uses {}, but this mpilab checks programs that use {}. Give mpilab the "
                      "source, or build the program with {}",
                      name.string(), words[2], build_info::mpi_library, build_info::mpicxx));
    }
  }
  return *path;
}

/// False if the operand is an executable. Throws Error for a mixture, or an unreadable file.
bool has_sources(const std::vector<fs::path>& files) {
  const auto is_input = [](const fs::path& file) {
    return is_source(file) || is_linker_input(file) || file.extension() == ".h" ||
           file.extension() == ".hpp";
  };
  const auto other = std::find_if_not(files.begin(), files.end(), is_input);
  if (other == files.end()) {
    for (const fs::path& file : files) read_file(file);
    return true;
  }
  if (files.size() == 1) return false;
  throw Error(fmt::format("'{}' is not a source file. The program's own arguments go after --",
                          (other == files.begin() ? files[1] : *other).string()));
}

/// Follows a job to its verdict.
class Run {
 public:
  Run(const RunRequest& request, Launchpad& pad, int ranks)
      : request_(request), pad_(pad), checker_(ranks), output_(request.on_output) {}

  RunResult judge(const fs::path& program, Variables variables, bool compiled) {
    RunResult result{.ranks = static_cast<int>(checker_.trace.ranks().size())};
    std::vector<std::string> words{pad_.staging.program(program)};
    for (const std::string& argument : request_.arguments) words.push_back(stage_if_file(argument));
    const std::string timeout_reason = watch(words, std::move(variables), result);
    require_sound_mpi(compiled);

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

  std::string watch(const std::vector<std::string>& words, Variables variables, RunResult& result) {
    RecordedJob job(pad_, result.ranks, words, std::move(variables),
                    {[&](int rank, const wire::Event& event) { checker_.trace.read(rank, event); },
                     [&](int rank, wire::Channel channel, std::string_view bytes) {
                       output_.add(rank, channel, bytes);
                     },
                     [&](const wire::RankEnded& end) {
                       checker_.trace.end(end.rank, {end.status, end.signal});
                     }});
    job.pass_input();
    Referee referee(checker_, request_.timeout, !pad_.site.pool().is_all_local());
    Deadline finalize_deadline = never;
    std::string reason;
    try {
      reason = referee.watch(job, [&] {
        output_.flush(Clock::now());
        if (finalize_deadline == never &&
            all_ranks([](const Rank& rank) { return rank.stage >= Stage::finalizing; })) {
          finalize_deadline =
              after(std::min(Seconds{10}, request_.timeout.value_or(Seconds{20}) / 2));
        }
        return all_ranks([&](const Rank& rank) {
          return rank.ending ||
                 (rank.stage == Stage::finalizing && Clock::now() > finalize_deadline);
        });
      });
    } catch (const Interrupted& interrupted) {
      if (interrupted.signal != SIGINT || !job.have_all_started()) throw;
      referee.locate(job);
      result.interrupted_by = interrupted.signal;
      reason = "The run was interrupted.";
    }
    output_.flush(never);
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

  const RunRequest& request_;
  Launchpad& pad_;
  diagnose::Checker checker_;
  LineMerger output_;
};

}  // namespace

RunResult run_program(const RunRequest& request) {
  const std::vector<fs::path>& files = request.sources.files;
  const bool compiled = has_sources(files);
  Built built;
  if (!compiled) built.program = find_executable(files[0]);

  const HostPool pool = choose_hosts(request.launch);
  const int ranks = choose_ranks(request.launch, pool);
  Launchpad pad(request.launch, narrow(pool, ranks));
  SourceLines lines([&](const std::string& module) { return pad.staging.original(module); },
                    {files.begin(), files.end()});
  if (compiled) built = build_program(request.sources, pad.site);
  if (built.program.empty()) {
    lines.resolve(built.errors);
    return {ranks, built.errors};
  }

  Variables variables;
  if (built.has_our_constants) variables[wire::constants_variable] = "1";
  Run run(request, pad, ranks);
  RunResult result = run.judge(built.program, variables, compiled);
  lines.resolve(result.findings);
  const bool lacks_lines =
      std::any_of(result.findings.begin(), result.findings.end(), [](const Finding& finding) {
        return !finding.where.empty() && finding.where[0].place.line == 0;
      });
  if (lacks_lines) {
    result.notes.emplace_back(
        MPILAB_HAS_DW == 1
            ? "For source lines, build the program with -g, or give mpilab the source."
            : "There are no source lines, because mpilab was built without libdw.");
  }
  return result;
}

}  // namespace mpilab

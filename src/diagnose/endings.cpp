#include "diagnose/endings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "base/text.hpp"
#include "diagnose/phrases.hpp"

namespace mpilab::diagnose {
namespace {

using trace::Problem;
using trace::Rank;
using trace::Stage;

std::string describe_crash(const trace::Crash& crash) {
  const std::string& call = crash.site->call;
  const std::string inside = call.empty() ? "" : " inside " + call;
  if (crash.stack_overflow) {
    return "the stack overflows. A local array is too large for it, or a recursion does not end. "
           "Put "
           "large arrays on the heap, with std::vector or malloc.";
  }
  switch (crash.signal) {
    case SIGSEGV:
    case SIGBUS:
      return fmt::format("segmentation fault{}: the program uses {}.{}", inside,
                         crash.address < 4096 && crash.address != 0
                             ? "a null pointer, or an element of an empty vector"
                         : crash.address == 0 ? "a null or invalid pointer, or one that is not "
                                                "aligned as a vector instruction needs"
                                              : "memory that is not its own",
                         call.empty() ? "" : " Check the call's buffers and counts.");
    case SIGFPE:
      return "arithmetic error" + inside + ": an integer is divided by zero.";
    case SIGABRT:
      return "the program aborts" + inside +
             ": an assertion failed, an exception was not caught, or the heap is damaged.";
    default:
      return "the program stops at a trap" + inside +
             ": an integer is divided by zero, or a function ends without returning its value.";
  }
}

/// A rank's crash or odd end, as one more problem of that rank.
std::optional<Problem> problem_at_end(const Rank& rank, bool blind) {
  const auto problem = [](Kind kind, std::string text, const trace::Site* site, bool echo = false) {
    return Problem{kind, Severity::error, echo, std::move(text), {site}};
  };
  if (rank.crash) {
    const bool in_mpi = !rank.crash->site->call.empty();
    return problem(
        Kind::crash,
        describe_crash(*rank.crash) + (rank.crash->signal == SIGFPE || rank.crash->signal == SIGILL
                                           ? reduce_advice(rank.last_reduce)
                                           : ""),
        rank.crash->site, in_mpi);
  }
  if (!rank.ending || rank.halted) return std::nullopt;
  const trace::Site* last = rank.last_site != nullptr ? rank.last_site : rank.init_site;
  if (rank.ending->out_of_memory) {
    return problem(
        Kind::crash,
        "the program was ended because it took far more memory than the task needs. Does "
        "something grow in an endless loop, or is a size wrong?",
        rank.located != nullptr ? rank.located : last);
  }
  if (rank.ending->signal != 0) {
    return problem(
        Kind::crash,
        fmt::format(
            "the process is ended by signal {} ({}).{}", rank.ending->signal,
            strsignal(rank.ending->signal),
            rank.ending->signal == SIGKILL ? " The machine may have run out of memory." : ""),
        last);
  }
  const int status = rank.ending->status;
  if (rank.is_blocked()) {
    return problem(
        Kind::crash,
        fmt::format("the MPI library ends the process inside {}.", rank.wait->site->call), last,
        true);
  }
  if (rank.stage == Stage::running && rank.init_site == nullptr) {
    return problem(Kind::lifecycle, "the function ends the whole process. Return from it instead.",
                   last);
  }
  if (rank.stage == Stage::running) {
    return problem(Kind::lifecycle,
                   fmt::format("the program ends{} without MPI_Finalize. Every rank must call it "
                               "before it returns from main or exits.",
                               status != 0 ? fmt::format(", with status {},", status) : ""),
                   rank.init_site);
  }
  if (status != 0 && rank.stage == Stage::finalizing)
    return problem(Kind::crash, "the MPI library ends the process inside MPI_Finalize.",
                   rank.finalize_site, true);
  if (status != 0)
    return problem(Kind::crash, fmt::format("the program exits with status {}.", status), nullptr);
  if (rank.stage == Stage::starting && !blind) {
    return problem(Kind::lifecycle,
                   "the program ends without calling MPI_Init. Every rank must call it first.",
                   nullptr);
  }
  return std::nullopt;
}

void add_state(const Rank& state, int rank, Clauses& clauses, Finding& finding) {
  if (state.is_blocked() || state.is_polling_at(state.located_at)) {
    const trace::Wait& wait = *state.wait;
    finding.involve(rank, wait.site);
    std::string wanted;
    for (const trace::OperationPointer& operation : wait.operations) {
      if (operation->matched || (operation->is_collective() && operation->meeting->is_complete()))
        continue;
      finding.involve(*operation);
      if (wanted.empty()) wanted = " for " + describe_wanted(*operation);
    }
    if (state.is_blocked())
      return clauses.add(rank, "waits", "wait", "in " + wait.site->call + wanted);
    return clauses.add(rank, "polls", "poll",
                       "with " + wait.site->call + (wanted.empty() ? " for a message" : wanted));
  }
  finding.involve(rank, state.located != nullptr ? state.located : state.last_site);
  if (state.stage == Stage::initializing) return clauses.add(rank, "waits", "wait", "in MPI_Init");
  clauses.add(rank, "is", "are", "computing or sleeping outside MPI, perhaps in an endless loop");
}

/// Some calls that are not modelled are collective all the same.
std::string advice_on_collectives(const trace::Trace& trace) {
  const auto& ranks = trace.ranks();
  for (const Rank& rank : ranks) {
    if (!rank.is_blocked()) continue;
    const std::string& call = rank.wait->site->call;
    const bool is_collective =
        call == "MPI_Win_fence" || call == "MPI_File_open" || call == "MPI_File_set_view" ||
        call == "MPI_File_set_size" ||
        (call.starts_with("MPI_File_") && (call.ends_with("_all") || call.ends_with("_ordered")));
    const auto is_in_it = [&](const Rank& other) {
      return other.is_blocked() && other.wait->site->call == call;
    };
    if (is_collective && !std::all_of(ranks.begin(), ranks.end(), is_in_it))
      return " " + call +
             " is collective: every rank of the file or window must call it, even with no data.";
  }
  return "";
}

}  // namespace

std::vector<Finding> find_rank_faults(const trace::Trace& trace, bool with_echoes) {
  struct Folded {
    Finding finding;
    std::string text;
    bool all_alike = true;
  };
  std::vector<Folded> folded;
  std::map<std::tuple<Kind, Severity, const trace::Site*>, std::size_t> index;
  for (int rank = 0; rank < std::ssize(trace.ranks()); ++rank) {
    std::vector<Problem> problems = trace.ranks()[rank].problems;
    if (auto last = problem_at_end(trace.ranks()[rank], trace.is_blind()))
      problems.push_back(std::move(*last));
    for (const Problem& problem : problems) {
      if (problem.from_library && !with_echoes) continue;
      const trace::Site* first = problem.sites.empty() ? nullptr : problem.sites[0];
      const auto [entry, is_new] =
          index.try_emplace({problem.kind, problem.severity, first}, folded.size());
      if (is_new) folded.push_back({{problem.kind, problem.severity}, problem.text});
      Folded& one = folded[entry->second];
      one.all_alike &= one.text == problem.text;
      one.finding.involve(rank, nullptr);
      for (const trace::Site* site : problem.sites) one.finding.involve(rank, site);
    }
  }
  std::vector<Finding> findings;
  for (auto& [finding, text, all_alike] : folded) {
    const std::span<const int> ranks = finding.ranks;
    finding.message =
        all_alike
            ? fmt::format("On {}, {}", name_ranks(ranks), text)
            : fmt::format("On rank {}, {} Likewise on {}.", ranks[0], text,
                          name_ranks(ranks.subspan(std::min<std::size_t>(1, ranks.size() - 1))));
    findings.push_back(std::move(finding));
  }
  return findings;
}

Finding explain_timeout(const trace::Trace& trace, const std::string& reason) {
  Finding finding{Kind::timeout};
  const auto has_finished = [](const Rank& state) {
    return state.ending || state.stage == Stage::finalizing;
  };
  Clauses clauses;
  for (int rank = 0; rank < std::ssize(trace.ranks()); ++rank) {
    const Rank& state = trace.ranks()[rank];
    if (has_finished(state)) {
      clauses.add(rank, "has", "have", "finished");
    } else {
      add_state(state, rank, clauses, finding);
    }
  }
  const bool is_over = std::all_of(trace.ranks().begin(), trace.ranks().end(), has_finished);
  finding.message =
      reason + " " + (is_over ? "It came to its end only after that." : clauses.text());
  finding.message += advice_on_collectives(trace);
  return finding;
}

}  // namespace mpilab::diagnose

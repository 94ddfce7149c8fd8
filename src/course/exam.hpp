#pragma once

#include <functional>
#include <memory>

#include "compile/compiler.hpp"
#include "course/catalogue.hpp"
#include "course/verdict.hpp"
#include "run/printout.hpp"
#include "run/runner_pool.hpp"
#include "run/source_lines.hpp"

namespace mpilab {

struct ExamOptions {
  std::uint64_t seed = 1;
  Seconds timeout{10};  ///< For each case.
  bool wants_scene = false;
  /// In place of the lab's plan: the one case that lab_NAME would run with these arguments.
  std::optional<std::vector<std::string>> demo_arguments;
  /// Is called many times a second while a case runs, and may throw to give it up.
  std::function<void()> on_tick;
};

/// Where exams are held. It outlives them, so that the ranks and the headers stay warm.
struct Hall {
  /// `-n` leaves only the cases with so many ranks.
  Hall(const LaunchOptions& launch, const HostPool& hosts);

  std::vector<int> rank_counts;  ///< Those that show a mistake best come first.
  int most_ranks;
  bool has_fixed_ranks;
  Launchpad pad;
  RunnerPool pool{pad};
  PrecompiledHeader headers{pad.site};
};

/// The cases of one lab, and the way to put an answer through them.
class Exam {
 public:
  Exam(Hall& hall, Lab lab, ExamOptions options)
      : hall_(hall), lab_(std::move(lab)), options_(std::move(options)) {}
  Exam(const Exam&) = delete;
  Exam& operator=(const Exam&) = delete;
  virtual ~Exam() = default;

  /// Throws Error if the lab itself is at fault.
  static std::unique_ptr<Exam> of(Hall& hall, const Lab& lab, const ExamOptions& options);

  [[nodiscard]] const Lab& lab() const { return lab_; }
  [[nodiscard]] virtual int case_count() const = 0;
  /// Does ahead of time what it can for the next version of this file.
  virtual void get_ready(const std::filesystem::path& /*file*/) {}

  /// Compiles an answer, and runs it until the first case fails; or else runs only that case.
  Verdict judge(const std::filesystem::path& file, std::optional<int> only_case = std::nullopt);
  /// Runs one case with gdb on one rank. Returns the compile errors, if there are any.
  virtual std::vector<Finding> debug(const std::filesystem::path& file, int number, int rank);

 protected:
  /// How to compile an answer. This may start what the cases will need.
  virtual Sources begin(const std::filesystem::path& file) = 0;
  /// Cases count from 0 here.
  virtual Trial run(int index) = 0;

  /// Returns the errors.
  std::vector<Finding> compile(const Sources& sources);
  void require_case(int number) const;
  [[nodiscard]] Supervision supervise(Printout& printout) const;
  /// The limits of a rank, on top of `variables`.
  [[nodiscard]] static Variables limited(Variables variables);

  static constexpr std::size_t kept_output = 4096;
  Hall& hall_;
  Lab lab_;
  ExamOptions options_;
  // These are of the answer that was compiled last.
  std::filesystem::path file_;
  Built built_;
  std::optional<SourceLines> lines_;
};

}  // namespace mpilab

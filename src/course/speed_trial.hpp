#pragma once

#include "course/exam.hpp"
#include "wire/timed_run.hpp"

namespace mpilab {

/// The ranks on which an answer is timed.
inline constexpr int timed_ranks = 2;

/// The share of the points for being so many times as fast as the starter: 0 below the first band.
double share_for_speed(const std::vector<double>& bands, double ratio);

/// Times right answers against a lab's starter, in turns, as optimised programs without the
/// checker.
class SpeedTrial {
 public:
  SpeedTrial(Hall& hall, const Lab& lab, const ExamOptions& options)
      : hall_(hall), lab_(lab), options_(options) {}

  /// Sets the score. It adds an error if the answer is too slow or turns out wrong, and skips the
  /// lab if this machine is too busy to tell.
  void judge(const std::filesystem::path& file, Verdict& verdict);

 private:
  /// Empty if it does not compile.
  std::filesystem::path compile(const std::filesystem::path& file, const std::string& name);

  struct Timing : wire::TimedRun {
    double outside = 0;  ///< Seconds between the program's two lines, by our own clock.
  };
  std::optional<Timing> time(const std::filesystem::path& program);

  Hall& hall_;
  const Lab& lab_;
  const ExamOptions& options_;
  std::filesystem::path plain_;
};

}  // namespace mpilab

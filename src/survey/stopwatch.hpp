#pragma once

#include "trace/trace.hpp"

namespace mpilab::survey {

/// Reads from a run's record how long it took, and how much of that the ranks spent waiting.
class Stopwatch : private trace::Observer {
 public:
  /// It runs between a lab's two marks if `has_marks`, and else from MPI_Init to MPI_Finalize.
  Stopwatch(trace::Trace& trace, bool has_marks);

  struct Reading {
    double seconds = 0;  ///< Of the slowest rank.
    double waiting = 0;  ///< As a share. A rank that has finished waits for the slowest.
  };
  [[nodiscard]] Reading read() const;

 private:
  struct Lane {
    std::vector<wire::Time> marks;
    wire::Time waited = 0;
  };

  void started(const trace::OperationPointer& operation) override;
  void returned(int rank, const trace::Wait& wait, wire::Time time,
                const std::vector<trace::OperationPointer>& completed) override;

  const trace::Trace& trace_;
  bool has_marks_;
  std::vector<Lane> lanes_;
};

}  // namespace mpilab::survey

#pragma once

#include "diagnose/collectives.hpp"
#include "diagnose/findings.hpp"
#include "diagnose/replay.hpp"
#include "trace/trace.hpp"

namespace mpilab::diagnose {

/// Judges one run from its record. Events go to `trace`; nothing here reads a clock.
class Checker : private trace::Observer {
 public:
  explicit Checker(int ranks);

  enum class Outlook {
    open,      ///< The run may yet end well.
    doubtful,  ///< It stands still, unless the library buffers or returns early.
    lost,      ///< There is an error after which the ranks cannot go on.
  };

  /// Digests the events read so far. Call it now and then, to keep the memory bounded.
  void digest() { replay_.advance(); }
  [[nodiscard]] Outlook outlook() const;

  /// The verdict, first causes first. `timeout_reason` is empty unless the run was cut short for
  /// time. No event may follow.
  std::vector<Finding> conclude(const std::string& timeout_reason = "");

  trace::Trace trace;

 private:
  void started(const trace::OperationPointer& operation) override;
  void matched(const trace::OperationPointer& receive) override;
  void returned(int rank, const trace::Wait& wait, wire::Time time,
                const std::vector<trace::OperationPointer>& completed) override;
  [[nodiscard]] bool has_broken_rank() const;

  Findings mismatches_;
  Findings luck_;  ///< Hidden deadlocks and races.
  CollectiveCheck collectives_;
  Replay replay_;
};

}  // namespace mpilab::diagnose

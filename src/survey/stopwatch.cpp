#include "survey/stopwatch.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "wire/timed_run.hpp"

namespace mpilab::survey {

Stopwatch::Stopwatch(trace::Trace& trace, bool has_marks)
    : trace_(trace), has_marks_(has_marks), lanes_(trace.ranks().size()) {
  trace.add_observer(*this);
}

void Stopwatch::started(const trace::OperationPointer& operation) {
  if (has_marks_ && operation->comm->size() == 1 && operation->site->call == wire::timing_mark)
    lanes_[operation->rank].marks.push_back(operation->time);
}

void Stopwatch::returned(int rank, const trace::Wait& wait, wire::Time time,
                         const std::vector<trace::OperationPointer>& /*completed*/) {
  Lane& lane = lanes_[rank];
  if (wait.until != trace::Until::polling && (!has_marks_ || lane.marks.size() == 1))
    lane.waited += time - wait.time;
}

Stopwatch::Reading Stopwatch::read() const {
  double longest = 1;
  double computing = 0;
  for (std::size_t rank = 0; rank < lanes_.size(); ++rank) {
    const Lane& lane = lanes_[rank];
    const trace::Rank& own = trace_.ranks()[rank];
    if (has_marks_ ? lane.marks.size() < 2 : own.finished_at == 0)
      throw Error("the run ends before it has been timed");
    const auto time = static_cast<double>(has_marks_ ? lane.marks.back() - lane.marks[0]
                                                     : own.finished_at - own.started_at);
    longest = std::max(longest, time);
    computing += time - static_cast<double>(lane.waited);
  }
  return {1e-9 * longest,
          std::clamp(1 - computing / longest / static_cast<double>(lanes_.size()), 0.0, 1.0)};
}

}  // namespace mpilab::survey

#include "trace/model.hpp"

#include <algorithm>
#include <set>

namespace mpilab::trace {

std::vector<int> Communicator::absent_from(const Meeting& meeting) const {
  std::set<int> absent(group.begin(), group.end());
  absent.insert(other_group.begin(), other_group.end());
  for (const Arrival& arrival : meeting.arrivals) absent.erase(arrival.name.rank);
  return {absent.begin(), absent.end()};
}

bool Communicator::connects(int a, int b) const {
  const auto is_in_other = [this](int rank) {
    return std::find(other_group.begin(), other_group.end(), rank) != other_group.end();
  };
  return other_group.empty() || is_in_other(a) != is_in_other(b);
}

}  // namespace mpilab::trace

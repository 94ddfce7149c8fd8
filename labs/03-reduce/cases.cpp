#include <limits>
#include <numeric>

#include "cases/case.hpp"

namespace mpilab {

Knobs knobs() {
  return {.size_means = "elements on each rank", .has_root = true, .defaults = {.size = 3}};
}

std::vector<Setting> plan() {
  return sizes_at_each_rank_count({3, 4, 1, 0, beyond_eager_limit}, true);
}

Case make_case(const Setting& setting) {
  require_within_limit(1.0 * setting.ranks * setting.size);
  const auto values =
      distinct_values<double>(static_cast<std::size_t>(setting.ranks) * setting.size, setting.seed);
  Case made(setting.ranks);
  for (int rank = 0; rank < setting.ranks; ++rank) {
    made.inputs[rank].add("mine", block_of(values, rank, setting.size));
    made.inputs[rank].add_argument("root", setting.root);
  }
  // In any order, each addition of these positive numbers errs by at most epsilon times their sum.
  const auto sum = static_cast<double>(std::accumulate(values.begin(), values.end(), 0.0L));
  made.expected[setting.root].add("sum", std::vector{sum}).tolerance =
      static_cast<double>(values.size()) * std::numeric_limits<double>::epsilon() * sum;
  return made;
}

}  // namespace mpilab

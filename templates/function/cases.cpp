// Makes each rank's inputs and expected outputs, without MPI.

#include <algorithm>

#include "cases/case.hpp"

namespace mpilab {

Knobs knobs() {
  return {.size_means = "elements on each rank, less one", .defaults = {.size = 2}};
}

std::vector<Setting> plan(int ranks) {
  return with_sizes(ranks, {2, 0, 1000}, false);
}

Case make_case(const Setting& setting) {
  const std::size_t length = setting.size + std::size_t{1};
  require_within_limit(static_cast<double>(length) * setting.ranks);
  const auto values = distinct_values<int>(length * setting.ranks, setting.seed);
  Case made(setting.ranks);
  for (int rank = 0; rank < setting.ranks; ++rank) {
    made.inputs[rank].add("mine", block_of(values, rank, length));
    made.expected[rank].add("largest",
                            std::vector{*std::max_element(values.begin(), values.end())});
    made.needed_bytes[rank] =
        std::int64_t{4} * (setting.ranks - 1);  // One int from each other rank.
  }
  return made;
}

}  // namespace mpilab

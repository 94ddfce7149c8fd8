#include "cases/case.hpp"

namespace mpilab {

Knobs knobs() {
  return {};
}

std::vector<Setting> plan() {
  return sizes_at_each_rank_count({0}, false);
}

Case make_case(const Setting& setting) {
  Case made(setting.ranks);
  for (int rank = 0; rank < setting.ranks; ++rank) {
    made.inputs[rank].add_unset<int>("rank", 1);
    made.inputs[rank].add_unset<int>("size", 1);
    made.expected[rank].add("rank", std::vector{rank});
    made.expected[rank].add("size", std::vector{setting.ranks});
  }
  return made;
}

}  // namespace mpilab

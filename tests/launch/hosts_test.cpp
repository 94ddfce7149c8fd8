#include "launch/hosts.hpp"

#include <random>

#include "base/error.hpp"
#include "support/programs.hpp"

namespace mpilab::test {
namespace {

TEST(Placement, RanksFollowTheSlots) {
  const std::vector<Host> hosts{{"a", 4}, {"b", 2}};
  EXPECT_THAT(place_ranks(hosts, 1), ElementsAre(Host{"a", 1}));
  EXPECT_THAT(place_ranks(hosts, 3), ElementsAre(Host{"a", 2}, Host{"b", 1}));
  EXPECT_THAT(place_ranks(hosts, 12), ElementsAre(Host{"a", 8}, Host{"b", 4}));
  EXPECT_THAT(place_ranks({{"a"}, {"b"}, {"c"}}, 2), ElementsAre(Host{"a"}, Host{"b"}));
}

TEST(Placement, MaxSlotsAreNeverPassed) {
  EXPECT_THAT(place_ranks({{"a", 2, 3}, {"b", 2}}, 10), ElementsAre(Host{"a", 3, 3}, Host{"b", 7}));
  EXPECT_THROW(place_ranks({{"a", 2, 3}, {"b", 2, 2}}, 6), Error);
}

TEST(Placement, EachShareIsWithinOneOfItsProportion) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<Host> hosts(1 + random() % 6);
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      hosts[i] = {std::to_string(i), static_cast<int>(1 + random() % 9)};
    }
    const int ranks = static_cast<int>(1 + random() % 60);
    const std::vector<Host> placed = place_ranks(hosts, ranks);
    ASSERT_EQ(total_slots(placed), ranks);
    for (const Host& host : placed) {
      const double fair = 1.0 * ranks * hosts[std::stoi(host.name)].slots / total_slots(hosts);
      ASSERT_LT(std::abs(host.slots - fair), 1);
    }
  }
}

}  // namespace
}  // namespace mpilab::test

#include "base/text.hpp"

#include <gtest/gtest.h>

namespace mpilab {
namespace {

TEST(Text, RanksFoldIntoRanges) {
  EXPECT_EQ(name_ranks(std::vector{2}), "rank 2");
  EXPECT_EQ(name_ranks(std::vector{0, 1}), "ranks 0 and 1");
  EXPECT_EQ(name_ranks(std::vector{0, 1, 2, 3, 5, 7, 8}), "ranks 0-3, 5, 7 and 8");
}

TEST(Text, NumberMustBeTheWholeText) {
  EXPECT_EQ(parse_number<int>("42"), 42);
  for (const char* text : {"", "4x", " 4", "4.0", "99999999999"})
    EXPECT_FALSE(parse_number<int>(text));
}

TEST(Text, WrapsAtSpacesAndCountsLettersNotBytes) {
  EXPECT_EQ(wrap("ää bb cc\ndd", "> ", 7), "> ää bb\n> cc\n> dd\n");
}

TEST(Text, ControlCharactersAreSpelledOut) {
  EXPECT_EQ(printable("a\x1b[2Jé\n"), "a\\x1b[2Jé\n");
}

}  // namespace
}  // namespace mpilab

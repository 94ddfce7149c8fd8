#include "launch/machine_file.hpp"

#include <random>

#include "base/error.hpp"
#include "support/programs.hpp"

namespace mpilab::test {
namespace {

using namespace std::string_literals;

std::string reading(const std::string& text) {
  try {
    return join(split(format_machine_file(parse_machine_file(text, "f"), Dialect::open_mpi), "\n"),
                ", ");
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(MachineFile, EveryDialectAndSpellingReadsAlike) {
  for (const std::string& text : Words{
           "a slots=4\nb slots=2\n",
           "a cpu=4\nb count=2",
           "// first\na slots=4 /* two\nlines */\nb slots=2 # last",
           "a:4\r\nb:2\r\n\r\n",
           "a:4\rb:2\r",
           "a:4 binding=user:0,1\nb:2",
           "a\nb\na\na\nb\na\n",
           "a\nb:2\nA slots=3",
           "a 4 all.q@a UNDEFINED\nb 2 all.q@b 0,1",
           "a 4 all.q 0\nb 2 all.q <NULL>",
           "a 4 b 2",
           "a\t4\nb\t2",
           "export LSB_MCPU_HOSTS=\"a 4 b 2\"",
           "LSB_HOSTS=a a a a b b",
           "a,b 4,2",
           "a:4,b:2",
           "SLURM_TASKS_PER_NODE=4,2\nSLURM_JOB_NODELIST=a,b",
           "  a Slots = 4  \nb : 2",
           "a\u00A0slots=4\nb\u200B, slots=2",
           "\xEF\xBB\xBF"s + "a slots=4 # caf\xE9\nb slots=2\x1A",
           "\xFF\xFE"s + "a\0:\0004\0\r\0\n\0b\0:\0002\0"s,
       }) {
    EXPECT_EQ(reading(text), "a slots=4, b slots=2") << text;
  }
}

TEST(MachineFile, SlurmRangesKeepTheirPadding) {
  EXPECT_EQ(reading("lx[08-10, 15]"), "lx08 slots=1, lx09 slots=1, lx10 slots=1, lx15 slots=1");
  EXPECT_EQ(reading("r[0-1]_b[01-02] 2(x3),1"),
            "r0_b01 slots=2, r0_b02 slots=2, r1_b01 slots=2, r1_b02 slots=1");
  EXPECT_EQ(reading("n[9-10]:3"), "n9 slots=3, n10 slots=3");
}

TEST(MachineFile, KeepsUsersLimitsAndAddresses) {
  EXPECT_EQ(reading("me@a slots=2 max-slots=4"), "me@a slots=2 max_slots=4");
  EXPECT_EQ(reading("a:2 user=me"), "me@a slots=2");
  EXPECT_EQ(reading("a max_slots=3"), "a slots=3 max_slots=3");
  EXPECT_EQ(reading("127.0.0.1:3\n::1\n[fd00::2]:2"),
            "127.0.0.1 slots=3, ::1 slots=1, fd00::2 slots=2");
}

TEST(MachineFile, ErrorsNameTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"a slots=four", "f:1: the slot count 'four'"},
           {"a slots=2.5", "f:1: the slot count '2.5'"},
           {"a:-1", "f:1: the slot count '-1'"},
           {"a:99999999999", "f:1: the slot count"},
           {"a:", "f:1: the slot count is missing"},
           {"\na:0", "f:2: a host needs at least 1 slot"},
           {"# nothing", "f: it names no host"},
           {"a\n-oProxyCommand=x", "f:2: '-oProxyCommand=x' is an option"},
           {"a;reboot", "f:1: 'a;reboot' is not a host name"},
           {"a user=-x", "f:1: '-x' is not a user name"},
           {"a b", "f:1: cannot tell what 'b' means"},
           {"a slots 4", "f:1: cannot tell what 'slots' means"},
           {"a,4", "f:1: '4' is neither a host name nor an address"},
           {"a sluts=4", "f:1: 'sluts' is not an option"},
           {"a:2 slots=3", "f:1: the line gives two slot counts"},
           {"a slots=4 max_slots=2", "f:1: slots=4 is more than max_slots=2"},
           {"x@a\ny@a", "f:2: a has two users"},
           {"n[3-1]", "f:1: '3-1' is not a rising range"},
           {"n[1-3", "f:1: a '[' has no ']'"},
           {"n[1-3] 2,1", "f:1: there are 2 slot counts for 3 hosts"},
           {"n[0-4000000000]", "f:1: there are more than 200000 hosts"},
           {"n[0-999][0-999]", "f:1: there are more than 200000 hosts"},
           {"a\n/* b\nc", "f:2: this /* comment has no */"},
           {"a\0b"s, "f: the file has NUL bytes"},
       }) {
    EXPECT_THAT(reading(text), StartsWith(message));
  }
}

TEST(MachineFile, ExamplesAreReadable) {
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(in_source_tree("hostfiles"))) {
    EXPECT_GE(total_slots(read_machine_file(entry.path())), 4) << entry.path();
    ++examples;
  }
  EXPECT_GE(examples, 4);
}

TEST(MachineFile, NoiseIsReadBackAlikeOrRefused) {
  const Words pieces{"a", "b", "1", "2", " ", "\n",    ":",    "=",  ",",
                     "[", "]", "-", "@", "#", "slots", "(x2)", "/*", "*/"};
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto length = random() % 9; length > 0; --length) text += pieces[random() % pieces.size()];
    const std::string first = reading(text);
    if (first.starts_with("f:")) continue;
    ++accepted;
    ASSERT_EQ(reading(replace_all(first, ", ", "\n")), first) << text;
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace mpilab::test

#include <pugixml.hpp>

#include "support/programs.hpp"

namespace mpilab::test {
namespace {

class Listener : public InScratchFolder {
 protected:
  /// Runs the sample tests that `filter` selects on three ranks, and loads their XML.
  Captured run_samples(const std::string& filter, const std::string& timeout = "30") {
    Captured run = mpirun(3,
                          {LISTENER_SAMPLES, "--gtest_filter=" + filter,
                           "--gtest_output=xml:out.xml", "--gtest_color=no"},
                          {{"MPILAB_TEST_TIMEOUT", timeout}});
    EXPECT_TRUE(xml_.load_file("out.xml")) << run.output << run.errors;
    return run;
  }

  std::vector<std::string> failures_of(const std::string& test) const {
    std::vector<std::string> texts;
    for (const auto& found :
         xml_.select_nodes(("//testcase[@name='" + test + "']/failure").c_str())) {
      texts.emplace_back(found.node().child_value());
    }
    return texts;
  }

  pugi::xml_document xml_;
};

TEST_F(Listener, PassingRunSpeaksOnce) {
  Captured run = run_samples("*.Passes");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(occurrences(run.output, "[       OK ] Sample.Passes"), 1);
  EXPECT_THAT(failures_of("Passes"), IsEmpty());
}

TEST_F(Listener, FailureOnAnyOneRankIsReportedOnceWithItsRank) {
  for (const auto& [test, rank] : {std::pair{"FailsOnRankZero", "on rank 0"},
                                   {"FailsOnRankTwo", "on rank 2"},
                                   {"ThrowsOnRankOne", "on rank 1"}}) {
    Captured run = run_samples(std::string("*.Passes:*.") + test);
    EXPECT_EQ(run.status, 1) << test;
    EXPECT_EQ(occurrences(run.output, "marker"), 1) << run.output;
    EXPECT_THAT(run.output, HasSubstr(rank));
    EXPECT_THAT(failures_of(test), ElementsAre(AllOf(HasSubstr("marker"), HasSubstr(rank))));
    EXPECT_THAT(failures_of("Passes"), IsEmpty());
  }
}

TEST_F(Listener, RanksLeftWaitingAreEndedAtTheTimeout) {
  for (const auto& [test, stuck] : {std::pair{"LeavesOthersInBarrier", "ranks 0 and 2"},
                                    {"RankZeroLeavesOthersInBarrier", "ranks 1 and 2"}}) {
    Captured run = run_samples(std::string("*.") + test, "1");
    ASSERT_TRUE(run.status.has_value()) << "the job hung";
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(failures_of(test), ElementsAre(HasSubstr("marker"), HasSubstr(stuck)));
  }
}

}  // namespace
}  // namespace mpilab::test

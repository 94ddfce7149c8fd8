// The course tests itself: each known mistake is found on its line, and each right answer passes.

#include <nlohmann/json.hpp>

#include "course/catalogue.hpp"
#include "support/samples.hpp"

namespace mpilab::test {
namespace {

Words all_answers() {
  Words paths;
  for (const std::string& lab : samples_in({"labs"})) {
    if (!exists(in_source_tree(lab + "/lab.json"))) continue;
    for (const std::string& path : samples_in({lab, lab + "/mistakes", lab + "/answers"})) {
      if (contains(path, "/solution") || occurrences(path, "/") == 3)
        paths.push_back(path.substr(5));
    }
  }
  return paths;
}

class Answer : public InWorkspace, public WithParamInterface<std::string> {};

TEST_P(Answer, GetsItsVerdict) {
  const Sample sample(in_source_tree("labs/" + GetParam()));
  if (!sample.is_supported()) GTEST_SKIP() << "this build has no Boost.MPI";
  const std::string name = answer_with(GetParam());
  Words words{"check", name, "--json", "-"};
  // With a fixed number of ranks, nothing is timed.
  if (contains(name, "-fast")) words.insert(words.end(), {"-n", "4"});
  const Captured check = run_mpilab(words);
  if (contains(check.output, R"("skipped": true)")) GTEST_SKIP() << check.errors;
  const bool is_wrong = contains(GetParam(), "/mistakes/");
  ASSERT_EQ(check.status, is_wrong ? 1 : 0) << check.errors;
  const auto lab = nlohmann::json::parse(check.output)["labs"][0];
  EXPECT_EQ(lab["score"], is_wrong ? 0 : 10);
  EXPECT_EQ(sample.marked_lines.empty(), !is_wrong);
  sample.expect_findings(lab["findings"], name);
}

INSTANTIATE_TEST_SUITE_P(Labs, Answer, ValuesIn(all_answers()), [](const auto& answer) {
  return join(split(answer.param.substr(3), "/.-"), "_");
});

TEST(Labs, EachHasHintsMistakesAndUnusualAnswers) {
  for (const std::string& folder : samples_in({"labs"})) {
    if (!is_directory(in_source_tree(folder))) continue;
    EXPECT_EQ(read_lab(in_source_tree(folder)).hints.size(), 3) << folder;
    EXPECT_GE(samples_in({folder + "/mistakes"}).size(), 5) << folder;
    EXPECT_GE(samples_in({folder + "/answers"}).size(), 3) << folder;
  }
}

}  // namespace
}  // namespace mpilab::test

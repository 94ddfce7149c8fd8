#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "run/scene.hpp"

namespace mpilab {

/// What came of one case.
struct Trial {
  int number = 0;  ///< From 1. It is 0 if no case was run.
  std::string description;
  std::vector<Finding> findings;
  std::vector<std::string> printed;  ///< By rank.
  std::vector<std::string> unchecked;
  std::optional<Scene> scene;
  bool is_hidden = false;  ///< Students must learn nothing of it but that it failed.
};

/// What came of one answer to one lab.
struct Verdict {
  std::string lab;
  std::string file;
  int cases = 0;
  int cases_passed = 0;
  /// The first case that failed. Else the first case, with the warnings of all.
  Trial shown;
  double score = 0;
  double max_score = 0;
  bool is_untouched = false;  ///< The file is still the starter.
  bool is_skipped = false;    ///< This host lacks what the lab needs. Its one finding says what.
  std::vector<std::string> notes;

  [[nodiscard]] bool has_passed() const { return !has_error(shown.findings); }
};

/// A lab that was skipped neither fails the others, nor passes by itself.
inline bool have_passed(const std::vector<Verdict>& verdicts) {
  const auto passed =
      std::count_if(verdicts.begin(), verdicts.end(), std::mem_fn(&Verdict::has_passed));
  const auto skipped =
      std::count_if(verdicts.begin(), verdicts.end(), std::mem_fn(&Verdict::is_skipped));
  return passed > 0 && passed + skipped == std::ssize(verdicts);
}

}  // namespace mpilab

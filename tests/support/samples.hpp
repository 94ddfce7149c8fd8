#pragma once

// Sample programs say what must be found in them. Comments of the form "// key: value" give the
// finding and a part of its message, and "// here" ends each line that it must cite.

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "support/programs.hpp"

namespace mpilab::test {

struct Sample {
  explicit Sample(std::filesystem::path file);

  [[nodiscard]] std::string get(const std::string& key, const std::string& otherwise = "") const;
  /// What it needs that a build may not have, as a word; mostly nothing.
  [[nodiscard]] std::string need() const;
  /// Why this build cannot run it; empty if it can.
  [[nodiscard]] std::string lack() const;
  /// Checks the first of `findings`, or that there is none if the sample names none. `name` is what
  /// the file was called in the run.
  void expect_findings(const nlohmann::json& findings, const std::string& name) const;

  std::filesystem::path path;
  std::map<std::string, std::string> facts;
  std::vector<int> marked_lines;
};

/// The source files in some folders of the source tree, by their paths from its root.
Words samples_in(const Words& folders);
/// The name of a parameterised test, from such a path.
std::string sample_name(const TestParamInfo<std::string>& info);

}  // namespace mpilab::test

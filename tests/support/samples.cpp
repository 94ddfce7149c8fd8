#include "support/samples.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "build_info.hpp"

namespace mpilab::test {

Sample::Sample(std::filesystem::path file) : path(std::move(file)) {
  std::istringstream text(read_file(path));
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    if (line.ends_with("// here")) marked_lines.push_back(number);
    const auto colon = line.find(": ");
    if (line.starts_with("// ") && colon != std::string::npos)
      facts[line.substr(3, colon - 3)] = line.substr(colon + 2);
  }
}

std::string Sample::get(const std::string& key, const std::string& otherwise) const {
  return facts.contains(key) ? facts.at(key) : otherwise;
}

std::string Sample::need() const {
  if (contains(read_file(path), "boost/mpi")) return "boost";
  return contains(get("says"), "never given a first value") ? "auto_init" : "";
}

std::string Sample::lack() const {
  if (need() == "boost" && split(build_info::boost_libraries, ";").empty())
    return "this build has no Boost.MPI";
  return need() == "auto_init" && MPILAB_HAS_AUTO_INIT == 0
             ? "this compiler cannot fill unset variables"
             : "";
}

void Sample::expect_findings(const nlohmann::json& findings, const std::string& name) const {
  Words wanted = split(get("finding"));
  if (wanted.empty()) {
    EXPECT_TRUE(findings.empty()) << findings.dump(2);
    return;
  }
  ASSERT_FALSE(findings.empty());
  SCOPED_TRACE(findings.dump(2));
  const nlohmann::json& first = findings[0];
  EXPECT_EQ(first["severity"], wanted[0] == "warning" ? "warning" : "error");
  EXPECT_THAT(wanted, Contains(first["kind"].get<std::string>()));
  EXPECT_THAT(first["message"].get<std::string>(), HasSubstr(get("says")));
  std::vector<int> cited;
  for (const nlohmann::json& place : first["where"]) {
    EXPECT_EQ(place["file"], name);
    cited.push_back(place["line"]);
  }
  EXPECT_THAT(cited, IsSupersetOf(marked_lines));
}

Words samples_in(const Words& folders) {
  Words paths;
  for (const std::string& folder : folders) {
    for (const auto& entry : std::filesystem::directory_iterator(in_source_tree(folder))) {
      paths.push_back(folder + "/" + entry.path().filename().string());
    }
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::string sample_name(const TestParamInfo<std::string>& info) {
  const Words parts = split(info.param, "/.-");
  return join(std::span(parts).subspan(2), "_");
}

}  // namespace mpilab::test

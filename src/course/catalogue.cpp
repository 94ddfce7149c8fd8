#include "course/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "launch/installation.hpp"
#include "process/descriptor.hpp"
#include "process/text_file.hpp"

namespace mpilab {

namespace fs = std::filesystem;

Lab read_lab(const fs::path& folder) {
  const fs::path path = folder / "lab.json";
  try {
    const auto json = nlohmann::json::parse(plain_text(read_file(path)));
    return {.name = json.at("name"),
            .title = json.at("title"),
            .function = json.at("function"),
            .hints = json.at("hints"),
            .folder = folder};
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
}

std::vector<Lab> installed_labs() {
  std::vector<Lab> labs;
  for (const fs::directory_entry& entry : fs::directory_iterator(installation::shared("labs"))) {
    if (exists(entry.path() / "lab.json")) labs.push_back(read_lab(entry.path()));
  }
  std::sort(labs.begin(), labs.end(),
            [](const Lab& a, const Lab& b) { return a.folder < b.folder; });
  return labs;
}

const Lab& find_lab(const std::vector<Lab>& labs, const std::string& name) {
  const std::string wanted = lower_case(fs::path(name).stem().string());
  std::vector<std::string> names;
  for (const Lab& lab : labs) {
    if (wanted == lab.name || wanted == "lab_" + lab.name || wanted == lab.folder.filename()) {
      return lab;
    }
    names.push_back(lab.name);
  }
  throw Error(
      fmt::format("there is no lab '{}'; the labs are {}", printable(name), join_with_and(names)));
}

}  // namespace mpilab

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

std::string extension_of(Language language) {
  return language == Language::c ? ".c" : ".cpp";
}

fs::path Lab::source(const std::string& part, Language language) const {
  fs::path path = folder / (part + extension_of(language));
  if (!exists(path))
    throw Error(fmt::format("the lab {} comes without {}", name, path.filename().string()));
  return path;
}

std::vector<std::string> Lab::hints_in(Language language) const {
  std::vector<std::string> texts = hints;
  if (language == Language::c && !last_c_hint.empty() && !texts.empty()) texts.back() = last_c_hint;
  return texts;
}

Lab read_lab(const fs::path& folder) {
  const fs::path path = folder / "lab.json";
  try {
    const auto json = nlohmann::json::parse(plain_text(read_file(path)));
    Lab lab{.name = json.at("name"),
            .title = json.at("title"),
            .kind = json.at("kind") == "program" ? Lab::Kind::program : Lab::Kind::function,
            .is_core = json.value("core", false),
            .hints = json.at("hints"),
            .last_c_hint = json.value("last_c_hint", ""),
            .folder = folder,
            .function = json.value("function", ""),
            .signature = json.value("signature", ""),
            .c_signature = json.value("c_signature", ""),
            .prints = json.value("prints", "")};
    if (json.contains("rule")) lab.rule = {json["rule"].at("calls"), json["rule"].at("text")};
    return lab;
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

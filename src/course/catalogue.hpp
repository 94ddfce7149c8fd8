#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mpilab {

enum class Language { cpp, c };

/// ".cpp" or ".c".
std::string extension_of(Language language);

/// Through which calls a lab's data must travel.
struct Rule {
  std::vector<std::string> calls;  ///< A final * stands for any ending.
  std::string text;
};

/// A lab's folder, as its lab.json describes it.
struct Lab {
  enum class Kind { function, program };

  std::string name;
  std::string title;
  Kind kind = Kind::function;
  bool is_core = false;
  double points = 10;
  std::vector<std::string> hints;
  std::string last_c_hint;  ///< Takes the place of the last hint in C, unless it is empty.
  std::filesystem::path folder;

  // Of a function.
  std::string function;
  std::string signature;
  std::string c_signature;
  std::optional<Rule> rule;

  /// Of a program: the line that each rank must print, with {rank} and {size} in it.
  std::string prints;

  /// The lab's "starter" or "solution". Throws Error if it has none.
  [[nodiscard]] std::filesystem::path source(const std::string& part, Language language) const;
  [[nodiscard]] std::vector<std::string> hints_in(Language language) const;
  [[nodiscard]] const std::string& signature_in(Language language) const {
    return language == Language::c ? c_signature : signature;
  }
};

/// Throws an Error that names the file and the cause.
Lab read_lab(const std::filesystem::path& folder);

/// The installed labs, in the order of the course.
std::vector<Lab> installed_labs();

/// Throws an Error that lists the labs if there is no such one. Takes "lab_bcast" and "bcast.cpp"
/// for "bcast" too.
const Lab& find_lab(const std::vector<Lab>& labs, const std::string& name);

}  // namespace mpilab

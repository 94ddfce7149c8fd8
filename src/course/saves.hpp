#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace mpilab {

/// Notices saves of the sources in a folder. It compares contents, because WSL sends no events for
/// the Windows drive, and some file systems have coarse clocks.
class Saves {
 public:
  explicit Saves(std::filesystem::path folder) : folder_(std::move(folder)), seen_(look()) {}

  /// The name of a file that has changed since the last call, once the editor is done with it.
  std::optional<std::filesystem::path> next();

 private:
  using Contents = std::map<std::filesystem::path, std::string>;
  [[nodiscard]] Contents look() const;

  std::filesystem::path folder_;
  Contents seen_;
};

}  // namespace mpilab

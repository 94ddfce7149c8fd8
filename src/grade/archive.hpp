#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mpilab {

/// Going by its name.
bool is_archive(const std::string& name);

/// Shows each entry of a zip, tar or similar file to `visit`; a folder's name ends in "/". Nothing
/// is written under these names. Calling `content` gives the bytes, or none for a link or for more
/// than `most` of them. Throws Error if the archive is damaged, or unpacks to more than
/// `most_bytes`.
using ReadContent = std::function<std::optional<std::string>(std::size_t most)>;
void read_archive(
    const std::filesystem::path& file, std::int64_t most_bytes,
    const std::function<void(const std::string& name, const ReadContent& content)>& visit);

/// Files to be packed, by their names in the archive.
class Parcel {
 public:
  /// A file, or all files in a folder.
  void add(const std::filesystem::path& from, const std::filesystem::path& name = {});
  void add_text(const std::filesystem::path& name, std::string content);

  /// The bytes of a zip file, or with `as_tar` of a compressed tar file.
  [[nodiscard]] std::string pack(bool as_tar) const;

 private:
  struct File {
    std::string content;
    bool is_executable = false;
  };
  std::map<std::string, File> files_;
};

std::string pack_folder(const std::filesystem::path& folder, bool as_tar);

}  // namespace mpilab

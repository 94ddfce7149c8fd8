#pragma once

#include <set>

#include "course/lab.hpp"

namespace mpilab {

/// A file that was handed in, or a folder.
struct Upload {
  std::string path;              ///< From the top of the download. A folder's ends in "/".
  std::filesystem::path stored;  ///< Where its content is. Empty if no lab could need it.
  std::string trouble;           ///< Why a file that a lab could need is not stored.
};

/// Lists folders and archives alike, without the litter of macOS, editors and builds.
class Unpacker {
 public:
  /// What must come out of archives goes to `store`, under names of our own.
  Unpacker(const std::vector<Lab>& labs, std::filesystem::path store);

  /// Throws Error if `path` itself cannot be read.
  std::vector<Upload> list(const std::filesystem::path& path);
  /// The content of a student's own archive, with `archive`'s path before each name.
  std::vector<Upload> open(const Upload& archive);

 private:
  /// The most bytes that are taken of a file of this name; 0 if it is of no use.
  [[nodiscard]] std::size_t room_for(const std::string& path) const;
  std::vector<Upload> list_archive(const std::filesystem::path& file, const std::string& prefix,
                                   std::int64_t most_bytes);
  void list_folder(const std::filesystem::path& folder, const std::string& prefix,
                   std::vector<Upload>& uploads) const;

  std::set<std::string> endings_{".c", ".cpp", ".cc", ".cxx", ".c++", ".cl", ".cu", ".h", ".hpp"};
  std::filesystem::path store_;
  std::size_t stored_count_ = 0;
};

/// Marks the folder of a student's workspace.
inline constexpr std::string_view workspace_mark = ".mpilab/workspace.json";

}  // namespace mpilab

#include "grade/uploads.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/archive.hpp"
#include "grade/results_folder.hpp"
#include "process/descriptor.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_source_bytes = std::size_t{4} << 20;
constexpr std::size_t most_archive_bytes = std::size_t{256} << 20;

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

std::string trouble_with(std::size_t room) {
  return fmt::format("is a link, or is larger than {} MiB", room >> 20);
}

}  // namespace

Unpacker::Unpacker(const std::vector<Lab>& labs, fs::path store) : store_(std::move(store)) {
  for (const Lab& lab : labs) {
    for (const fs::path file : lab.files)
      endings_.insert(
          lower_case((file.has_extension() ? file.extension() : file.filename()).native()));
  }
}

std::size_t Unpacker::room_for(const std::string& path) const {
  if (is_archive(path)) return most_archive_bytes;
  const auto fits = [lower = lower_case(path)](const std::string& ending) {
    return lower.ends_with(ending);
  };
  return std::any_of(endings_.begin(), endings_.end(), fits) ? most_source_bytes : 0;
}

std::vector<Upload> Unpacker::list_archive(const fs::path& file, const std::string& prefix,
                                           std::int64_t most_bytes) {
  std::vector<Upload> uploads;
  read_archive(file, most_bytes, [&](const std::string& name, const ReadContent& content) {
    std::vector<std::string> parts = split(name, "/");
    std::erase_if(parts, [](const std::string& part) { return part == "." || part == ".."; });
    const std::string path = join(parts, "/") + (name.ends_with('/') ? "/" : "");
    if (parts.empty() ||
        (std::any_of(parts.begin(), parts.end(), is_litter) && !path.ends_with(workspace_mark)))
      return;
    Upload& upload = uploads.emplace_back(Upload{prefix + path});
    const std::size_t room = room_for(path);
    if (room == 0) return;
    if (const std::optional<std::string> bytes = content(room)) {
      write_file(upload.stored = store_ / std::to_string(++stored_count_), *bytes);
    } else {
      upload.trouble = trouble_with(room);
    }
  });
  return uploads;
}

void Unpacker::list_folder(const fs::path& folder, const std::string& prefix,
                           std::vector<Upload>& uploads) const {
  std::error_code error;
  if (exists(folder / workspace_mark, error))
    uploads.push_back({prefix + std::string(workspace_mark)});
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    // A link of the instructor's may lead to a student's folder. A student's own may lead anywhere.
    const bool is_folder = fs::is_directory(prefix.empty() && !exists(folder / ".git")
                                                ? entry->status(ignored)
                                                : entry->symlink_status(ignored));
    if (is_litter(name) || (is_folder && (ResultsFolder::is_one(entry->path()) ||
                                          exists(entry->path() / "lab.json", ignored))))
      continue;
    Upload& upload = uploads.emplace_back(Upload{prefix + name + (is_folder ? "/" : "")});
    if (is_folder) {
      list_folder(entry->path(), prefix + name + "/", uploads);
    } else if (const std::size_t room = room_for(name); room == 0) {
      continue;
    } else if (entry->is_symlink(ignored) || entry->file_size(ignored) > room) {
      upload.trouble = trouble_with(room);
    } else if (access(entry->path().c_str(), R_OK) != 0) {
      upload.trouble = "cannot be read";
    } else {
      upload.stored = entry->path();
    }
  }
  if (error && prefix.empty())
    throw Error("cannot read " + folder.string() + ": " + error.message());
  if (error) uploads.push_back({prefix, {}, "cannot be read"});
}

std::vector<Upload> Unpacker::list(const fs::path& path) {
  std::vector<Upload> uploads;
  if (!exists(path)) throw Error(path.string() + ": no such file or folder");
  if (is_directory(path)) {
    list_folder(path, "", uploads);
  } else if (room_for(path) == most_source_bytes) {
    uploads.push_back({path.filename(), path});
  } else {
    try {
      uploads = list_archive(path, "", std::int64_t{4} << 30);
    } catch (const Error& error) {
      throw Error("cannot read " + path.string() + " as an archive: " + error.what());
    }
  }
  std::stable_sort(uploads.begin(), uploads.end(),
                   [](const Upload& a, const Upload& b) { return a.path < b.path; });
  return uploads;
}

std::vector<Upload> Unpacker::open(const Upload& archive) {
  try {
    return list_archive(archive.stored, archive.path + "/", most_archive_bytes);
  } catch (const Error& error) {
    return {{archive.path, {}, std::string("cannot be unpacked: ") + error.what()}};
  }
}

}  // namespace mpilab

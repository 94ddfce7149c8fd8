#include "grade/roster.hpp"

#include <map>
#include <regex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/archive.hpp"
#include "grade/choice.hpp"

namespace mpilab {
namespace {

namespace fs = std::filesystem;

struct Owner {
  Student student;
  std::string name;
  std::string version;
};

std::string first_part(const std::string& path) {
  return path.substr(0, path.find('/'));
}

/// Reads the name that Blackboard, Moodle or Canvas gives a file at the top of its download.
std::optional<Owner> owner_in_name(const std::string& name) {
  static const std::regex blackboard(R"((.+)_([^_]+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  static const std::regex moodle(R"((.+?)_(\d+)_assignsubmission_[a-z]+_(.+))");
  static const std::regex canvas(R"((.*?)(_LATE|_late)?_(\d+)_(\d+)_(.+))");
  std::smatch part;
  if (name.size() > 1000) return std::nullopt;
  if (std::regex_match(name, part, blackboard)) return Owner{{part[2], part[2]}, part[4], part[3]};
  if (std::regex_match(name, part, moodle))
    return Owner{{part.str(1) + "_" + part.str(2), part[1]}, part[3]};
  if (!std::regex_match(name, part, canvas)) return std::nullopt;
  Owner owner{{part.str(1) + "_" + part.str(3), part[1], part[3]},
              part[5],
              std::string(20 - std::min<std::size_t>(part.length(4), 20), '0') + part.str(4)};
  if (part[2].matched) owner.student.notes.emplace_back("Canvas marks this submission as late.");
  return owner;
}

/// A Blackboard user's name may have underscores, so the assignment's name must be told from it: it
/// is what all the files' names begin with.
std::string blackboard_prefix(const std::vector<Upload>& uploads) {
  std::set<std::string> heads;
  for (const Upload& upload : uploads) {
    const std::size_t end = upload.path.find("_attempt_");
    if (end < upload.path.find('/')) heads.insert(upload.path.substr(0, end));
  }
  if (heads.empty()) return "";
  const std::string& first = *heads.begin();
  const std::string common(
      first.begin(),
      std::mismatch(first.begin(), first.end(), heads.rbegin()->begin(), heads.rbegin()->end())
          .first);
  return common.substr(0, common.rfind('_') + 1);
}

Student student_of_folder(const std::string& folder) {
  static const std::regex moodle(R"((.+)_\d+_assignsubmission_[a-z]+_?)");
  std::smatch part;
  return {folder,
          folder.size() < 1000 && std::regex_match(folder, part, moodle) ? part[1] : folder};
}

class Reader {
 public:
  Reader(const std::vector<Lab>& labs, Unpacker& unpacker, std::vector<Upload> uploads)
      : labs_(labs), unpacker_(unpacker), uploads_(std::move(uploads)) {}

  /// Enters the folders that only wrap a class, and returns whether there are any.
  bool unwrap(bool is_archive, int depth = 0) {
    if (uploads_.empty() || !contains(uploads_[0].path, "/") || depth > 8) return false;
    const std::string wrapper = first_part(uploads_[0].path) + "/";
    Reader within(labs_, unpacker_, {});
    for (const Upload& upload : uploads_) {
      if (!upload.path.starts_with(wrapper)) return false;
      if (upload.path != wrapper)
        within.uploads_.push_back(
            {upload.path.substr(wrapper.size()), upload.stored, upload.trouble});
    }
    const bool is_download =
        std::any_of(within.uploads_.begin(), within.uploads_.end(), [](const Upload& upload) {
          const std::string top = first_part(upload.path);
          return top.starts_with("submission_") || contains(top, "_assignsubmission_") ||
                 (top == upload.path && owner_in_name(top));
        });
    // In a plain folder of folders, the one folder is a student's.
    const bool is_class =
        is_download || (is_archive && !within.is_one_submission() && within.count_holders() > 1);
    if (!is_class && !within.unwrap(is_archive, depth + 1)) return false;
    uploads_ = std::move(within.uploads_);
    return true;
  }

  [[nodiscard]] bool is_one_submission() const {
    bool has_own_files = false;
    for (const Upload& upload : uploads_) {
      if (upload.path == workspace_mark) return true;
      const std::string top = first_part(upload.path);
      if (top == upload.path && owner_in_name(top)) return false;
      has_own_files |= top == upload.path
                           ? is_answer(top) || (!upload.stored.empty() && !is_archive(top))
                           : is_lab(top);
    }
    return has_own_files && count_holders() == 0;
  }

  Roster as_one(const std::string& id) {
    for (const Upload& upload : uploads_) add({{id, id}, fs::path(upload.path).filename()}, upload);
    add({{id, id}}, {});
    return finish();
  }

  Roster as_class() {
    const std::string prefix = blackboard_prefix(uploads_);
    for (const Upload& upload : uploads_) {
      const std::string top = first_part(upload.path);
      if (top != upload.path) {
        add({student_of_folder(top), fs::path(upload.path).filename()}, upload);
      } else if (std::optional<Owner> owner = owner_in_name(top)) {
        if (const auto end = top.find("_attempt_");
            end != std::string::npos && end > prefix.size()) {
          owner->student.id = owner->student.name = top.substr(prefix.size(), end - prefix.size());
        }
        add(*owner, upload);
      } else if (is_archive(top)) {
        const fs::path stem = fs::path(top).stem();
        const std::string id = stem.extension() == ".tar" ? stem.stem() : stem;
        add({{id, id}, top}, upload);
      } else if (!upload.stored.empty() || !upload.trouble.empty()) {
        roster_.notes.push_back(top + " belongs to no student, and is not graded.");
      }
    }
    // Moodle has one folder for a student's files, and others for their text and comments.
    std::erase_if(submissions_, [&](const auto& entry) {
      const std::size_t at = entry.first.rfind("_assignsubmission_");
      const std::string files = entry.first.substr(0, at) + "_assignsubmission_file";
      return at != std::string::npos && !entry.first.starts_with(files) &&
             (submissions_.contains(files) || submissions_.contains(files + "_"));
    });
    return finish();
  }

 private:
  [[nodiscard]] bool is_answer(const std::string& name) const {
    return std::any_of(labs_.begin(), labs_.end(),
                       [&](const Lab& lab) { return could_answer(lab, name); });
  }
  [[nodiscard]] bool is_lab(const std::string& name) const {
    return std::any_of(labs_.begin(), labs_.end(),
                       [&](const Lab& lab) { return lab.name == lower_case(name); });
  }

  /// How many of the folders and archives at the top look like a student's.
  [[nodiscard]] std::size_t count_holders() const {
    std::set<std::string> holders;
    for (const Upload& upload : uploads_) {
      const std::string top = first_part(upload.path);
      const bool holds_answer = top != upload.path && is_answer(fs::path(upload.path).filename());
      if (!is_lab(top) && (holds_answer || is_archive(upload.path))) holders.insert(top);
    }
    return holders.size();
  }

  void add(const Owner& owner, const Upload& upload) {
    Submission& submission =
        submissions_.try_emplace(owner.student.id, Submission{owner.student}).first->second;
    if (!owner.student.notes.empty()) submission.student.notes = owner.student.notes;
    if (!is_archive(upload.path) || upload.stored.empty())
      return submission.files.push_back({upload, owner.name, owner.version});
    for (Upload& inner : unpacker_.open(upload)) {
      if (is_archive(inner.path) && inner.trouble.empty())
        inner = {inner.path, {}, "is an archive within an archive"};
      submission.files.push_back({inner, fs::path(inner.path).filename(), owner.version});
    }
  }

  Roster finish() {
    for (auto& [id, submission] : submissions_)
      roster_.submissions.push_back(std::move(submission));
    return std::move(roster_);
  }

  const std::vector<Lab>& labs_;
  Unpacker& unpacker_;
  std::vector<Upload> uploads_;
  std::map<std::string, Submission> submissions_;
  Roster roster_;
};

}  // namespace

Roster read_roster(const fs::path& path, const std::vector<Lab>& labs, bool is_one_student,
                   Unpacker& unpacker) {
  Reader reader(labs, unpacker, unpacker.list(path));
  if (!is_one_student) reader.unwrap(!is_directory(path));
  const fs::path name = canonical(path).filename();
  if (is_one_student || reader.is_one_submission())
    return reader.as_one(is_directory(path) ? name : name.stem());
  Roster roster = reader.as_class();
  if (roster.submissions.empty())
    throw Error(path.string() +
                " holds no submission: no answer, no folder, and no file with a platform's name");
  return roster;
}

}  // namespace mpilab

#pragma once

// Finds the answer to one lab among a student's files.

#include "grade/roster.hpp"

namespace mpilab {

/// Whatever its letter case, and with a suffix such as "-1" or " (2)".
bool could_answer(const Lab& lab, const std::string& file_name);

struct Choice {
  std::vector<const SubmittedFile*>
      files;  ///< As `lab.files` lists them. Empty if there is no answer.
  std::vector<const SubmittedFile*> headers;  ///< Those beside them.
  bool is_ambiguous = false;
  std::string remark;  ///< Why there is no answer, or else what was passed over.
};

Choice choose_answer(const Submission& submission, const Lab& lab,
                     const std::vector<Lab>& all_labs);

/// A name without the suffix of a resubmission: "Bcast.cpp" for "Bcast-1.cpp".
std::string without_suffix(const std::string& file_name);

}  // namespace mpilab

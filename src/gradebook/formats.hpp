#pragma once

// Marks, for people and for platforms. None of these may be given a book that tells of hidden
// cases.

#include <string>

#include "grade/marks.hpp"
#include "report/sheet.hpp"

namespace mpilab {

/// What one student reads about one lab, and about all of them.
std::string feedback_on(const Mark& mark);
std::string feedback_for(const Grade& grade, const std::string& title);
/// "7.5/10", or "ungraded".
std::string score_text(const Mark& mark);
std::string score_text(const Grade& grade);
/// "passed", "hidden deadlock", "ungraded".
std::string outcome_of(const Mark& mark);
/// A line for each student.
std::string show_gradebook(const Gradebook& book);

std::string to_json(const Gradebook& book);
std::string to_gradescope(const Gradebook& book);
std::string to_csv(const Gradebook& book);
std::string to_canvas_csv(const Gradebook& book);
std::string to_junit(const Gradebook& book);
std::string to_class_page(const Gradebook& book);
/// Workflow commands. `folder` is what the files' names start from.
std::string to_github_annotations(const Gradebook& book, const std::string& folder);
std::string to_github_summary(const Gradebook& book);

}  // namespace mpilab

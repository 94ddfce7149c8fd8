#pragma once

// What a student reads in the terminal.

#include "course/verdict.hpp"
#include "course/workspace.hpp"
#include "report/terminal.hpp"

namespace mpilab {

/// The first cause, or the pass; what was printed; and how to go on. `replay` is the command that
/// gave this verdict, without a case; if it is empty, no advice is given.
std::string show_verdict(const Verdict& verdict, const Lab& lab, const std::string& replay,
                         const Terminal& terminal);
std::string show_lesson(const Lab& lab, Language language, const Terminal& terminal);
/// The first `count` hints.
std::string show_hints(const Lab& lab, Language language, int count, const Terminal& terminal);
/// A line for each lab, with its state.
/// With a note if this host lacks what the lab needs.
std::string title_here(const Lab& lab);
std::string show_labs(const Workspace& workspace, const Terminal& terminal);
/// "[###......] 3 of 9 labs passed"
std::string show_progress(const Workspace& workspace, const Terminal& terminal);

}  // namespace mpilab

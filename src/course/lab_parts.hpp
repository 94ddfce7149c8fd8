#pragma once

// The compiled parts of a function lab.

#include "compile/toolchain.hpp"
#include "course/catalogue.hpp"

namespace mpilab {

/// The program that writes the lab's cases.
std::string case_writer_of(const Lab& lab);
/// What makes an answer a shared object for the runner.
toolchain::Words answer_link_flags(const Lab& lab);
/// What makes an answer a program like lab_NAME.
toolchain::Words program_link_flags(const Lab& lab);

}  // namespace mpilab

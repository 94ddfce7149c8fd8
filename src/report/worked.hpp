#pragma once

#include "model/worked.hpp"
#include "report/sheet.hpp"
#include "report/terminal.hpp"

namespace mpilab {

Report report_of(const model::Worked& worked, const Terminal& terminal);

}  // namespace mpilab

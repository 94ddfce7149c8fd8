#pragma once

// The JSON documents of all commands. docs/json.md describes their fields.

#include <string>
#include <vector>

#include "course/catalogue.hpp"
#include "course/demo.hpp"
#include "launch/doctor.hpp"
#include "launch/hosts.hpp"
#include "run/program_run.hpp"

namespace mpilab {

std::string to_json(const std::vector<Lab>& labs);
std::string to_json(const std::vector<Host>& hosts);
std::string to_json(const std::vector<Checkup>& checkups);
std::string to_json(const std::vector<DemoResult>& results);
std::string to_json(const RunResult& result);

}  // namespace mpilab

#pragma once

// The JSON documents of all commands. docs/json.md describes their fields.

#include <string>
#include <vector>

#include "course/catalogue.hpp"
#include "course/demo.hpp"
#include "course/verdict.hpp"
#include "course/workspace.hpp"
#include "launch/doctor.hpp"
#include "launch/hosts.hpp"
#include "run/program_run.hpp"

namespace mpilab {

/// With each lab's state, if there is a workspace.
std::string to_json(const std::vector<Lab>& labs, const std::optional<Workspace>& workspace);
std::string to_json(const std::vector<Verdict>& verdicts);
std::string to_json(const std::vector<Host>& hosts);
std::string to_json(const std::vector<Checkup>& checkups);
std::string to_json(const std::vector<DemoResult>& results);
std::string to_json(const RunResult& result);

}  // namespace mpilab

#include "report/json.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace mpilab {
namespace {

using Json = nlohmann::ordered_json;

std::string document(const Json& fields) {
  Json whole{{"schema", 1}};
  whole.update(fields);
  // Programs print whatever bytes they like.
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class Items, class Convert>
Json list_of(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json findings_of(const std::vector<Finding>& findings) {
  return list_of(findings, [](const Finding& finding) {
    Json where = Json::array();
    for (const Witness& witness : finding.where) {
      if (witness.place.line == 0) continue;
      where.push_back(
          {{"file", witness.place.file}, {"line", witness.place.line}, {"ranks", witness.ranks}});
    }
    Json json{{"kind", name_of(finding.kind)},
              {"severity", name_of(finding.severity)},
              {"message", finding.message},
              {"ranks", finding.ranks},
              {"where", where}};
    if (!finding.cycle.empty()) json["cycle"] = finding.cycle;
    return json;
  });
}

}  // namespace

std::string to_json(const RunResult& result) {
  return document({{"passed", !has_error(result.findings)},
                   {"ranks", result.ranks},
                   {"findings", findings_of(result.findings)},
                   {"unchecked", result.unchecked},
                   {"notes", result.notes}});
}

std::string to_json(const std::vector<Lab>& labs) {
  return document({{"labs", list_of(labs, [](const Lab& lab) {
                      return Json{{"name", lab.name}, {"title", lab.title}};
                    })}});
}

std::string to_json(const std::vector<Host>& hosts) {
  return document({{"hosts", list_of(hosts, [](const Host& host) {
                      Json json{{"name", host.name}, {"slots", host.slots}};
                      if (host.max_slots > 0) json["max_slots"] = host.max_slots;
                      if (!host.user.empty()) json["user"] = host.user;
                      return json;
                    })}});
}

std::string to_json(const std::vector<Checkup>& checkups) {
  const bool passed = std::none_of(checkups.begin(), checkups.end(), [](const Checkup& checkup) {
    return checkup.state == Checkup::State::fault;
  });
  return document({{"passed", passed}, {"checks", list_of(checkups, [](const Checkup& checkup) {
                                          constexpr std::array states{"ok", "note", "fault"};
                                          return Json{
                                              {"state", states.at(static_cast<int>(checkup.state))},
                                              {"message", checkup.text},
                                              {"remedy", checkup.remedy}};
                                        })}});
}

std::string to_json(const std::vector<DemoResult>& results) {
  const auto passed = [](const DemoResult& result) {
    return result.outcome == DemoResult::Outcome::passed;
  };
  return document({{"passed", std::all_of(results.begin(), results.end(), passed)},
                   {"labs", list_of(results, [&](const DemoResult& result) {
                      return Json{{"name", result.lab},
                                  {"passed", passed(result)},
                                  {"command", result.command},
                                  {"output", result.output}};
                    })}});
}

}  // namespace mpilab

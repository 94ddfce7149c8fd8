#include "survey/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "course/settings.hpp"

namespace mpilab::survey {
namespace {

struct Interval {
  double median = 0;
  double low = 0;
  double high = 0;
};
using Timings = std::map<std::string, std::map<std::int64_t, Interval>>;

struct Document {
  explicit Document(const std::filesystem::path& path) : json(read_json_file(path)) {
    try {
      for (const char* key : {"failures", "suspects", "results"})
        kind = json.contains(key) ? key : kind;
      if (kind.empty()) throw Error("it is not from bench, verify or links");
      if (json.value("schema", 1) > 1)
        throw Error("it comes from a later mpilab; upgrade this one");
      if (const Json distance = json.value("core_to_core_us", Json()); !distance.is_null())
        core_distance = {0, distance.at(0), distance.at(1)};
      for (const Json& row : json.value("results", Json::array())) {
        const Interval interval{row.at("median_us"), row.at("low_us"), row.at("high_us")};
        if (!(interval.low >= 0 && interval.low <= interval.median &&
              interval.median <= interval.high))
          throw Error("a median lies outside its interval");
        timings[row.at("call")][row.at("bytes")] = interval;
      }
      for (const Json& row : json.value("failures", Json::array()))
        faults.insert(join(split(fmt::format("{} in {} {} {}", row.at("outcome").get<std::string>(),
                                             row.at("call").get<std::string>(),
                                             row.value("datatype", ""), row.value("op", ""))),
                           " "));
      for (const Json& row : json.value("suspects", Json::array()))
        faults.insert("suspect " + join(row.at("hosts").get<std::vector<std::string>>(), " - "));
    } catch (const std::exception& error) {
      throw Error(path.string() + ": " + error.what());
    }
  }

  Json json;
  std::string kind;
  Timings timings;
  Interval core_distance;
  std::set<std::string> faults;
};

/// By what factor the cores themselves may have been further apart in `slow`. Under 1.3 is noise.
double excuse_for(const Document& slow, const Document& quick) {
  const double factor =
      quick.core_distance.low > 0 ? slow.core_distance.high / quick.core_distance.low : 1;
  return factor < 1.3 ? 1 : factor;
}

/// The factors by which a call may be slower, and faster, with nothing changed but the cores.
struct Excuses {
  double slower = 1;
  double faster = 1;
};

/// An interval covers one launch. Between launches, memory and ranks are placed anew, which moves a
/// single size more than that; so does half a microsecond on a short call. Hence a change must be
/// large, and either hold at a neighbouring size or be thrice as large.
void compare_call(const std::string& call, const std::map<std::int64_t, Interval>& before,
                  const std::map<std::int64_t, Interval>& after, double threshold, Excuses excuses,
                  Comparison& result) {
  std::vector<std::pair<std::int64_t, double>> gaps;  // Positive if slower.
  for (const auto& [bytes, old] : before) {
    if (!after.contains(bytes)) continue;
    const Interval& now = after.at(bytes);
    const auto gap = [](const Interval& quick, const Interval& slow, double excuse) {
      return std::max((slow.low - 0.5) / std::max(quick.high * excuse, 1e-3) - 1, 0.0);
    };
    gaps.emplace_back(bytes, gap(old, now, excuses.slower) - gap(now, old, excuses.faster));
  }
  result.compared += gaps.size();
  for (std::size_t at = 0; at < gaps.size(); ++at) {
    const auto [bytes, gap] = gaps[at];
    const auto agrees = [&, sign = gap > 0 ? 1 : -1](std::size_t other) {
      return other < gaps.size() && sign * gaps[other].second > threshold;
    };
    if (!agrees(at) ||
        !(agrees(at - 1) || agrees(at + 1) || gaps.size() == 1 || std::abs(gap) > 3 * threshold))
      continue;
    result.changes.push_back({fmt::format("{}, {}", call, count_of(bytes, "byte")), gap > 0,
                              before.at(bytes).median, after.at(bytes).median});
  }
}

}  // namespace

bool Comparison::has_passed() const {
  return std::none_of(changes.begin(), changes.end(), std::mem_fn(&Change::is_worse));
}

Comparison compare(const std::filesystem::path& before, const std::filesystem::path& after,
                   double threshold) {
  const Document old(before);
  const Document now(after);
  if (old.kind != now.kind) throw Error("the two files are from different commands");
  Comparison result;
  for (const char* key : {"library", "ranks", "hosts"}) {
    if (old.json.value(key, Json()) != now.json.value(key, Json()))
      result.notes.push_back(fmt::format("The runs differ in their {}.", key));
  }
  if (old.json.value("oversubscribed", Json()) == true ||
      now.json.value("oversubscribed", Json()) == true) {
    result.notes.emplace_back("A run had more ranks than cores, so its times mean little.");
  }
  const Excuses excuses{excuse_for(now, old), excuse_for(old, now)};
  if (const double most = std::max(excuses.slower, excuses.faster); most > 1) {
    result.notes.push_back(
        fmt::format("Without MPI, the time between two cores differed by up to {:.1f} times, as it "
                    "does when a virtual machine's cores move. Changes within that do not count.",
                    most));
  }
  std::size_t total = 0;
  for (const auto& [call, sizes] : old.timings) {
    total += sizes.size();
    if (now.timings.contains(call))
      compare_call(call, sizes, now.timings.at(call), threshold, excuses, result);
  }
  if (old.kind == "results" && result.compared == 0)
    throw Error("the two runs have no call and size in common");
  if (result.compared < total)
    result.notes.push_back(
        fmt::format("The second run lacks {} of the first's timings.", total - result.compared));
  for (const std::string& fault : now.faults) {
    if (!old.faults.contains(fault)) result.changes.push_back({fault, true});
  }
  for (const std::string& fault : old.faults) {
    if (!now.faults.contains(fault)) result.changes.push_back({fault, false});
  }
  return result;
}

}  // namespace mpilab::survey

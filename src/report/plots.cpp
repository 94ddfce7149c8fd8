#include "report/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "report/sheet.hpp"

namespace mpilab {
namespace {

std::string label(double x, double y, const std::string& text, const char* anchor = "middle") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" style="text-anchor: {}">{}</text>)", x, y,
                     anchor, as_markup(text));
}

std::string box(double x, double y, double width, double height, const std::string& colour,
                const std::string& tip) {
  return fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}</title></rect>)",
      x, y, width, height, colour, as_markup(tip));
}

std::string picture(double width, double height, const std::string& title,
                    const std::string& content) {
  return fmt::format(
      R"(<div><h3>{}</h3><svg width="{:.0f}" height="{:.0f}" role="img">{}</svg></div>)",
      as_markup(title), width, height, content);
}

}  // namespace

std::string plot_timings(std::span<const exercise::Timing> timings) {
  constexpr double left = 46;
  constexpr double width = 290;
  constexpr double height = 170;
  double least = 1e300;
  double most = 0;
  for (const exercise::Timing& timing : timings) {
    least = std::min(least, std::floor(std::log10(std::max(timing.low, 0.01))));
    most = std::max(most, std::floor(std::log10(std::max(timing.high, 0.01))) + 1);
  }
  const double widest =
      std::log2(static_cast<double>(std::max<std::int64_t>(timings.back().bytes, 16)));
  const auto x = [&](std::int64_t bytes) {
    return left + width * std::log2(static_cast<double>(std::max<std::int64_t>(bytes, 1))) / widest;
  };
  const auto y = [&](double time) {
    return 10 + height * (most - std::log10(std::max(time, 0.01))) / (most - least);
  };
  std::string content;
  for (auto power = static_cast<int>(least); power <= most; ++power) {
    const double time = std::pow(10, power);
    content += box(left, y(time), width, 1, "#dde2e9", "") +
               label(left - 6, y(time), fmt::format("{:g}", time), "end");
  }
  for (std::int64_t bytes = 1; bytes <= timings.back().bytes; bytes *= 32) {
    content += label(x(bytes), height + 26,
                     bytes >= 1 << 20 ? fmt::format("{} MiB", bytes >> 20)
                     : bytes >= 1024  ? fmt::format("{} KiB", bytes >> 10)
                                      : fmt::format("{} B", bytes));
  }
  std::string points;
  for (const exercise::Timing& timing : timings) {
    points += fmt::format("{:.1f},{:.1f} ", x(timing.bytes), y(timing.median));
    content += box(x(timing.bytes) - 2.5, y(timing.high) - 2, 5, y(timing.low) - y(timing.high) + 4,
                   "#2a6fbb", fmt::format("{} bytes: {:.2f} us", timing.bytes, timing.median));
  }
  content += fmt::format(R"(<polyline points="{}" fill="none" stroke="#2a6fbb"/>)", points);
  return picture(left + width + 24, height + 38,
                 exercise::Trial{timings[0].call}.call_name() + ", microseconds", content);
}

std::string plot_heat_map(const survey::Network& network, bool of_latency) {
  const std::vector<std::string>& hosts = network.setup.hosts;
  const int per_cell = (static_cast<int>(hosts.size()) + 63) / 64;
  const int cells = (static_cast<int>(hosts.size()) + per_cell - 1) / per_cell;
  // Larger is better, and 0 is no answer.
  const auto merit = [&](const exercise::Link& link) {
    return of_latency && link.bandwidth > 0 ? 1 / link.latency : link.bandwidth;
  };
  std::vector<const exercise::Link*> worst(static_cast<std::size_t>(cells) * cells);
  float best = 0;
  for (const exercise::Link& link : network.links) {
    const exercise::Link*& cell = worst[link.from / per_cell * cells + link.to / per_cell];
    if (cell == nullptr || merit(link) < merit(*cell)) cell = &link;
    best = std::max(best, merit(link));
  }
  constexpr double left = 100;
  const double side = std::min(54.0, 448.0 / cells);
  std::string content;
  for (int row = 0; row < cells; ++row) {
    if (row % static_cast<int>(std::ceil(13 / side)) == 0)
      content +=
          label(left - 6, (row + 0.5) * side + 4, hosts[row * per_cell].substr(0, 14), "end");
    for (int column = 0; column < cells; ++column) {
      const exercise::Link* link = worst[std::min(row, column) * cells + std::max(row, column)];
      if (link == nullptr) continue;
      const std::string value =
          link->bandwidth > 0 ? fmt::format("{:.0f}", of_latency ? link->latency : link->bandwidth)
                              : "cut";
      // From blue for the best to red for a sixteenth of it.
      const double badness =
          link->bandwidth > 0 ? std::min(std::log2(best / merit(*link)) / 4, 1.0F) : 1;
      content += box(left + column * side, row * side + 4, side * 0.96, side * 0.96,
                     fmt::format("hsl({:.0f} 70% {:.0f}%)", badness < 0.5 ? 210.0 : 5.0,
                                 94 - 60 * std::abs(badness - 0.5)),
                     fmt::format("{} and {}: {}", hosts[link->from], hosts[link->to], value));
      if (side >= 40) content += label(left + (column + 0.5) * side, (row + 0.5) * side + 4, value);
    }
  }
  return picture(left + cells * side, cells * side + 8,
                 of_latency ? "Latency, microseconds" : "Bandwidth, MB/s", content);
}

std::string plot_failures(const survey::Verification& verification) {
  std::map<std::string, std::array<int, 3>> counts;
  for (const survey::Cause& cause : verification.causes) {
    for (const exercise::Failure& failure : cause.failures)
      counts[facts_of(failure.trial.call).name].at(static_cast<std::size_t>(failure.trial.form)) +=
          static_cast<int>(!cause.is_note);
  }
  constexpr std::array forms{"blocking", "nonblocking", "persistent"};
  std::string content;
  for (int form = 0; form < 3; ++form) {
    content += label(205 + 90 * form, 10, forms.at(form));
    for (int call = 0; call < exercise::call_count; ++call) {
      const std::string name = facts_of(static_cast<exercise::Call>(call)).name;
      const int count = counts[name].at(form);
      if (form == 0) content += label(152, 32 + 20 * call, name, "end");
      content +=
          box(160 + 90 * form, 23 + 20 * call, 88, 18, count > 0 ? "#ef8f89" : "#eef1f5", "") +
          label(205 + 90 * form, 32 + 20 * call, count > 0 ? std::to_string(count) : "");
    }
  }
  return picture(440, 30 + 20 * exercise::call_count, "Failures by call", content);
}

}  // namespace mpilab

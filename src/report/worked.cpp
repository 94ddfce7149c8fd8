#include "report/worked.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "report/json_values.hpp"
#include "report/svg.hpp"

namespace mpilab {
namespace {

/// JSON has no infinity, which becomes null. A whole number is written as one.
Json fields_of(const std::vector<model::Worked::Figure>& figures) {
  Json fields = Json::object();
  for (const auto& [key, value, step] : figures)
    fields[key] = std::abs(value) < 1e15 && value == std::round(value) ? Json(std::llround(value))
                                                                       : Json(value);
  return fields;
}

}  // namespace

Report report_of(const model::Worked& worked, const Terminal& terminal) {
  Report report{
      terminal.styled(worked.title, Style::strong) + "\n\n", "", {worked.title, worked.steps}};
  for (const std::string& step : worked.steps)
    report.text += "  " + wrap(step, "      ", 104).substr(6);
  for (const Chart& chart : worked.charts) report.sheet.pictures.push_back(svg::draw(chart));

  auto& table = report.sheet.rows;
  for (const auto& [name, figures] : worked.rows) {
    if (table.empty()) {
      table.push_back({""});
      for (const auto& figure : figures) table.back().push_back(figure.key);
      report.text += "\n";
    }
    table.push_back({name});
    for (const auto& figure : figures) table.back().push_back(model::show_number(figure.value));
  }
  for (const std::vector<std::string>& row : table)
    report.text +=
        fmt::format("  {:<16}{:>16}\n", row[0], fmt::join(row.begin() + 1, row.end(), ""));

  Json json = fields_of(worked.figures);
  if (!worked.rows.empty()) {
    json["rows"] = list_of(worked.rows, [](const model::Worked::Row& row) {
      Json fields{{"name", row.name}};
      fields.update(fields_of(row.figures));
      return fields;
    });
  }
  json["steps"] = worked.steps;
  report.json = document_of(json);
  return report;
}

}  // namespace mpilab

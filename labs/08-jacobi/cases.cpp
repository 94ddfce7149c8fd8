#include <algorithm>
#include <limits>

#include "cases/case.hpp"

namespace mpilab {
namespace {

/// The whole plate with its boundary, row-major.
struct Plate {
  int height;
  int width;
  std::vector<double> cells;

  [[nodiscard]] bool is_boundary(int i, int j) const {
    return i == 0 || j == 0 || i == height - 1 || j == width - 1;
  }

  void relax(int steps) {
    std::vector<double> next = cells;
    for (int step = 0; step < steps; ++step) {
      for (int i = 1; i < height - 1; ++i) {
        for (int k = i * width + 1; k < (i + 1) * width - 1; ++k) {
          next[k] = (cells[k - width] + cells[k + width] + cells[k - 1] + cells[k + 1]) / 4;
        }
      }
      cells.swap(next);
    }
  }
};

/// Adds the part of `plate` that `rank` holds. Its halo is not yet written.
Array& add_tile(Arrays& arrays, const Plate& plate, const Setting& setting, int rank) {
  const int grid_cols = setting.ranks / setting.grid_rows;
  const int top = rank / grid_cols * setting.size;
  const int left = rank % grid_cols * setting.width;
  std::vector<double> cells;
  for (int i = 0; i < setting.size + 2; ++i) {
    for (int j = 0; j < setting.width + 2; ++j) {
      const bool inner = i >= 1 && i <= setting.size && j >= 1 && j <= setting.width;
      const bool known = inner || plate.is_boundary(top + i, left + j);
      cells.push_back(known ? plate.cells[(top + i) * plate.width + left + j] : unset<double>());
    }
  }
  Array& tile = arrays.add("tile", std::move(cells));
  tile.columns = setting.width + 2;
  tile.margin = 1;
  return tile;
}

}  // namespace

Knobs knobs() {
  return {.size_means = "inner rows and columns of each rank's tile; N means NxN",
          .has_grid = true,
          .defaults = {.size = 2, .width = 3, .steps = 3}};
}

std::vector<Setting> plan() {
  std::vector<Setting> settings;
  for (const int ranks : planned_ranks) {
    for (int grid_rows = ranks; grid_rows >= 1; --grid_rows) {
      if (ranks % grid_rows != 0) continue;
      const auto add = [&](int rows, int cols, int steps) {
        settings.push_back(
            {.ranks = ranks, .size = rows, .width = cols, .grid_rows = grid_rows, .steps = steps});
      };
      add(2, 3, 1);
      add(4, 3, 4);
      add(1, 1, 3);
      if (ranks > 4) continue;
      // Rows, and columns, that are past the eager limit.
      if (grid_rows > 1) add(2, 2100, 2);
      if (grid_rows < ranks) add(2100, 2, 2);
      if (grid_rows == 1) add(2, 2, 0);
    }
  }
  return settings;
}

Case make_case(const Setting& setting) {
  require_within_limit(setting.ranks * (setting.size + 2.0) * (setting.width + 2.0));
  const int grid_cols = setting.ranks / setting.grid_rows;
  Plate plate{setting.grid_rows * setting.size + 2, grid_cols * setting.width + 2, {}};
  plate.cells =
      distinct_values<double>(static_cast<std::size_t>(plate.height) * plate.width, setting.seed);
  // A mean never exceeds the hottest cell, and each step adds a few roundings of that size.
  const double tolerance = 8.0 * setting.steps * std::numeric_limits<double>::epsilon() *
                           *std::max_element(plate.cells.begin(), plate.cells.end());

  Case made(setting.ranks);
  for (int rank = 0; rank < setting.ranks; ++rank) {
    Arrays& inputs = made.inputs[rank];
    add_tile(inputs, plate, setting, rank);
    inputs.add_argument("rows", setting.size);
    inputs.add_argument("cols", setting.width);
    inputs.add_argument("steps", setting.steps);
    inputs.add_argument("grid_rows", setting.grid_rows);
    inputs.add_argument("grid_cols", grid_cols);
  }
  plate.relax(setting.steps);
  for (int rank = 0; rank < setting.ranks; ++rank) {
    add_tile(made.expected[rank], plate, setting, rank).tolerance = tolerance;
  }
  return made;
}

}  // namespace mpilab

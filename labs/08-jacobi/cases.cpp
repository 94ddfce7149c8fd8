#include <algorithm>
#include <array>
#include <limits>

#include "cases/case.hpp"

namespace mpilab {
namespace {

/// Ways to get a step wrong, for the decoys.
struct Flaw {
  std::array<bool, 4> stale{};  ///< The top, bottom, left or right halo is one step old.
  bool frozen = false;          ///< The halos are filled only once.
  bool in_place = false;
};

/// The whole plate with its boundary, row-major.
struct Plate {
  int height;
  int width;
  std::vector<double> cells;

  [[nodiscard]] bool is_boundary(int i, int j) const {
    return i == 0 || j == 0 || i == height - 1 || j == width - 1;
  }

  [[nodiscard]] Plate after(int steps, const Setting& setting, const Flaw& flaw = {}) const {
    const std::array offsets{-width, width, -1, 1};
    Plate now = *this;
    std::vector<double> earlier = cells;
    std::vector<double> next = cells;
    for (int step = 0; step < steps; ++step) {
      for (int i = 1; i < height - 1; ++i) {
        for (int j = 1; j < width - 1; ++j) {
          const std::array in_halo{(i - 1) % setting.size == 0, i % setting.size == 0,
                                   (j - 1) % setting.width == 0, j % setting.width == 0};
          double sum = 0;
          for (std::size_t side = 0; side < offsets.size(); ++side) {
            const std::vector<double>* source = &now.cells;
            if (in_halo[side] && flaw.stale[side]) source = &earlier;
            if (in_halo[side] && flaw.frozen) source = &cells;
            if (!in_halo[side] && flaw.in_place && offsets[side] < 0) source = &next;
            sum += (*source)[i * width + j + offsets[side]];
          }
          next[i * width + j] = sum / 4;
        }
      }
      earlier.swap(now.cells);
      now.cells.swap(next);
    }
    return now;
  }

  /// Each rank's part. Its halo is not yet written.
  [[nodiscard]] std::vector<Arrays> tiles(const Setting& setting, double tolerance) const {
    const int grid_cols = setting.ranks / setting.grid_rows;
    std::vector<Arrays> all(setting.ranks);
    for (int rank = 0; rank < setting.ranks; ++rank) {
      const int top = rank / grid_cols * setting.size;
      const int left = rank % grid_cols * setting.width;
      std::vector<double> own;
      for (int i = 0; i < setting.size + 2; ++i) {
        for (int j = 0; j < setting.width + 2; ++j) {
          const bool inner = i >= 1 && i <= setting.size && j >= 1 && j <= setting.width;
          const bool known = inner || is_boundary(top + i, left + j);
          own.push_back(known ? cells[(top + i) * width + left + j] : unset<double>());
        }
      }
      all[rank].all = {{"tile", std::move(own), setting.width + 2, 1, tolerance}};
    }
    return all;
  }
};

std::vector<Decoy> decoys_for(const Plate& plate, const Setting& setting, double tolerance) {
  std::vector<Decoy> decoys;
  const auto add = [&](const std::string& text, int steps, const Flaw& flaw) {
    decoys.push_back({text, plate.after(steps, setting, flaw).tiles(setting, tolerance)});
  };
  const int steps = setting.steps;
  const std::array<std::string, 4> sides{"top", "bottom", "left", "right"};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    Flaw flaw;
    flaw.stale[side] = true;
    add("The " + sides[side] + " halo is one step old.", steps, flaw);
  }
  add("The halos are one step old. Send the values that the last step has computed.", steps,
      {{true, true, true, true}});
  add("The halos were filled once, and never again. Exchange before every step.", steps,
      {.frozen = true});
  add("The cells were updated in place, so new values were mixed with old ones. Compute into a "
      "copy.",
      steps, {.in_place = true});
  if (steps > 1)
    add("That is one step too few. If you swap buffers, is the last result in `tile`?", steps - 1,
        {});
  add("That is one step too many.", steps + 1, {});
  return decoys;
}

}  // namespace

Knobs knobs() {
  return {.size_means = "inner rows and columns of each rank's tile; N means NxN",
          .has_grid = true,
          .defaults = {.size = 2, .width = 3, .steps = 3}};
}

std::vector<Setting> plan(int ranks) {
  std::vector<Setting> settings;
  const auto add = [&](int grid_rows, int rows, int cols, int steps) {
    settings.push_back(
        {.ranks = ranks, .size = rows, .width = cols, .grid_rows = grid_rows, .steps = steps});
  };
  for (int grid_rows = ranks; grid_rows >= 1; --grid_rows) {
    if (ranks % grid_rows != 0) continue;
    add(grid_rows, 2, 3, 1);
    add(grid_rows, 4, 3, 4);
    if (ranks <= 4) add(grid_rows, 1, 1, 3);
  }
  if (ranks == 2) {
    add(1, 2, 2, 0);
    // Rows, and columns, that are past the eager limit.
    add(2, 2, 2100, 2);
    add(1, 2100, 2, 2);
  }
  // Here, moving whole tiles costs far more than moving halos.
  if (ranks > 4) add(ranks % 2 == 0 ? 2 : 1, 32, 24, 2);
  return settings;
}

Case make_case(const Setting& setting) {
  require_within_limit(setting.ranks * (setting.size + 2.0) * (setting.width + 2.0));
  const int grid_cols = setting.ranks / setting.grid_rows;
  Plate plate{setting.grid_rows * setting.size + 2, grid_cols * setting.width + 2, {}};
  plate.cells =
      distinct_values<double>(static_cast<std::size_t>(plate.height) * plate.width, setting.seed);
  // A mean never exceeds the hottest cell, and each step adds a few roundings of that size.
  const double tolerance = 8.0 * (setting.steps + 1.0) * std::numeric_limits<double>::epsilon() *
                           *std::max_element(plate.cells.begin(), plate.cells.end());

  Case made(setting.ranks);
  made.inputs = plate.tiles(setting, 0);
  made.expected = plate.after(setting.steps, setting).tiles(setting, tolerance);
  for (int rank = 0; rank < setting.ranks; ++rank) {
    Arrays& inputs = made.inputs[rank];
    inputs.add_argument("rows", setting.size);
    inputs.add_argument("cols", setting.width);
    inputs.add_argument("steps", setting.steps);
    inputs.add_argument("grid_rows", setting.grid_rows);
    inputs.add_argument("grid_cols", grid_cols);
    const auto neighbours = [](int at, int count) {
      return std::int64_t{at > 0} + std::int64_t{at + 1 < count};
    };
    made.needed_bytes[rank] = (neighbours(rank / grid_cols, setting.grid_rows) * setting.width +
                               neighbours(rank % grid_cols, grid_cols) * setting.size) *
                              8 * setting.steps;
  }
  if (plate.cells.size() < 1000 && setting.steps < 100)
    made.decoys = decoys_for(plate, setting, tolerance);
  return made;
}

}  // namespace mpilab

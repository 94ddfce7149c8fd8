#include "cases/plate.hpp"

namespace mpilab {
namespace {

std::vector<Decoy> decoys_for(const Plate& plate, double tolerance) {
  std::vector<Decoy> decoys;
  const auto add = [&](const std::string& text, int steps, const Plate::Flaw& flaw) {
    decoys.push_back({text, plate.after(steps, flaw).tiles(tolerance)});
  };
  const int steps = plate.setting.steps;
  const std::array<std::string, 4> sides{"top", "bottom", "left", "right"};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    Plate::Flaw flaw;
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
  const Plate plate(setting);
  const double tolerance = plate.tolerance(setting.steps);
  Case made(setting.ranks);
  made.inputs = plate.inputs();
  made.expected = plate.after(setting.steps, {}).tiles(tolerance);
  for (int rank = 0; rank < setting.ranks; ++rank)
    made.needed_bytes[rank] = plate.halo_bytes(rank) * setting.steps;
  if (plate.cells.size() < 1000 && setting.steps < 100) made.decoys = decoys_for(plate, tolerance);
  return made;
}

}  // namespace mpilab

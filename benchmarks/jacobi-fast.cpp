// usage: jacobi-fast SIZE
// 100 steps on a grid of SIZE x SIZE: the lab's starter, an answer, and as much bare arithmetic.

#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <span>

#include "side_by_side.hpp"

void baseline(std::span<double> tile, int rows, int cols, int steps, MPI_Comm grid);
void jacobi_fast(std::span<double> tile, int rows, int cols, int steps, MPI_Comm grid);

namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// So many operations, as fused multiply-adds that depend on no memory.
double do_arithmetic(double operations) {
  const hn::ScalableTag<double> tag;
  std::array<hn::Vec<decltype(tag)>, 12> chains{};
  for (std::size_t k = 0; k < chains.size(); ++k) chains[k] = hn::Set(tag, static_cast<double>(k));
  const auto factor = hn::Set(tag, 1 / operations);
  for (auto left =
           static_cast<long>(operations / static_cast<double>(2 * chains.size() * hn::Lanes(tag)));
       left > 0; --left) {
    for (auto& chain : chains) chain = hn::MulAdd(chain, factor, factor);
  }
  auto sum = factor;
  for (const auto& chain : chains) sum = hn::Add(sum, chain);
  return hn::GetLane(hn::SumOfLanes(tag, sum));
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  constexpr int steps = 100;
  std::array<int, 2> shape{0, 1};
  const std::array periodic{0, 0};
  MPI_Comm_size(MPI_COMM_WORLD, &shape[0]);
  MPI_Comm grid = MPI_COMM_NULL;
  MPI_Cart_create(MPI_COMM_WORLD, 2, shape.data(), periodic.data(), 0, &grid);
  const int cols = std::stoi(argv[1]);
  const int rows = cols / shape[0];
  std::vector<double> tile((rows + 2L) * (cols + 2));
  std::vector<double> expected;
  const auto prepare = [&] {
    for (unsigned k = 0; k < tile.size(); ++k) tile[k] = (k * 2'654'435'761U >> 22) / 10.0;
  };
  const auto is_right = [&] {
    if (expected.empty()) expected = tile;
    for (long k = cols + 2; k < (rows + 1L) * (cols + 2); ++k) {
      if (!(std::abs(tile[k] - expected[k]) < 1e-9)) return false;
    }
    return true;
  };
  race("jacobi-fast", cols,
       {{"baseline_s", [&] { baseline(tile, rows, cols, steps, grid); }},
        {"seconds", [&] { jacobi_fast(tile, rows, cols, steps, grid); }},
        {"peak_arithmetic_s", [&] { tile[0] = do_arithmetic(4.0 * steps * rows * cols); }}},
       prepare, is_right);
  MPI_Comm_free(&grid);
  MPI_Finalize();
}

// usage: transpose-fast N fftw|starter
// One transpose of an N x N matrix: FFTW's or the lab's starter, an answer, and a plain copy.

#include <fftw3-mpi.h>

#include <cstring>
#include <span>

#include "side_by_side.hpp"

void baseline(std::span<const double> rows, std::span<double> result, int n, MPI_Comm comm);
void transpose_fast(std::span<const double> rows, std::span<double> result, int n, MPI_Comm comm);

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  fftw_mpi_init();
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const int n = std::stoi(argv[1]) / size * size;
  const long share = static_cast<long>(n) / size * n;
  std::vector<double> rows(share);
  std::vector<double> result(share);
  fftw_plan plan =
      std::string(argv[2]) == "fftw"
          ? fftw_mpi_plan_transpose(n, n, rows.data(), result.data(), MPI_COMM_WORLD, FFTW_MEASURE)
          : nullptr;
  const auto prepare = [&] {
    for (long k = 0; k < share; ++k) rows[k] = static_cast<double>(rank * share + k);
    std::fill(result.begin(), result.end(), -1);
  };
  const auto is_right = [&] {
    for (long k = 0; k < share; ++k) {
      if (static_cast<long>(result[k]) != k % n * n + (rank * share + k) / n) return false;
    }
    return true;
  };
  race("transpose-fast", n,
       {{"baseline_s",
         [&] { plan != nullptr ? fftw_execute(plan) : baseline(rows, result, n, MPI_COMM_WORLD); }},
        {"seconds", [&] { transpose_fast(rows, result, n, MPI_COMM_WORLD); }},
        {"memcpy_s", [&] { std::memcpy(result.data(), rows.data(), sizeof(double) * share); }}},
       prepare, is_right);
  if (plan != nullptr) fftw_destroy_plan(plan);
  MPI_Finalize();
}

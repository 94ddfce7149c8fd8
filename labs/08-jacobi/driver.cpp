#include "rank/kit/driver.hpp"

#include <array>

void jacobi(std::span<double> tile, int rows, int cols, int steps, MPI_Comm grid);

void mpilab::drive(Arrays& data, MPI_Comm comm) {
  const std::array shape{data.argument("grid_rows"), data.argument("grid_cols")};
  const std::array periodic{0, 0};
  MPI_Comm grid = MPI_COMM_NULL;
  MPI_Cart_create(comm, 2, shape.data(), periodic.data(), /*reorder=*/0, &grid);
  jacobi(data.get<double>("tile"), data.argument("rows"), data.argument("cols"),
         data.argument("steps"), grid);
  MPI_Comm_free(&grid);
}

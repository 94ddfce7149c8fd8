// finding: wrong-result
#include <mpi.h>

#include <algorithm>
#include <span>

int largest(std::span<const int> mine, MPI_Comm comm) {
  int value = *std::max_element(mine.begin(), mine.end());
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_MIN, comm);
  return value;
}

#include <mpi.h>

#include <algorithm>
#include <span>

// Every rank must return the largest element of all ranks. No rank's `mine` is empty.
int largest(std::span<const int> mine, MPI_Comm comm) {
  int value = *std::max_element(mine.begin(), mine.end());
  // TODO: Combine the ranks' values.
  return value;
}

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

// Rank 0 must print the sum of the numbers from 1 to the first argument.
int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const long n = strtol(argv[1], NULL, 10);
  const double start = MPI_Wtime();

  long mine = 0;
  for (long i = rank + 1; i <= n; i += size) mine += i;
  long total = mine;
  // TODO: Add up the ranks' shares in `total` on rank 0.

  if (rank == 0) printf("Sum: %ld\nTime: %f s\n", total, MPI_Wtime() - start);
  MPI_Finalize();
  return 0;
}

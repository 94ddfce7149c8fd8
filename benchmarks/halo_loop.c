// usage: halo_loop STEPS
// Jacobi on 512 x 512 tiles, side by side. Prints the seconds that the steps take.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { side = 512, width = side + 2 };

static void relax(const double* old, double* next) {
  for (int i = 1; i <= side; ++i) {
    for (int k = i * width + 1; k <= i * width + side; ++k) {
      next[k] = (old[k - width] + old[k + width] + old[k - 1] + old[k + 1]) / 4;
    }
  }
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const int left = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int right = rank + 1 < size ? rank + 1 : MPI_PROC_NULL;
  MPI_Datatype column = MPI_DATATYPE_NULL;
  MPI_Type_vector(side, 1, width, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  double* tiles[2];
  for (int t = 0; t < 2; ++t) {
    tiles[t] = malloc(sizeof(double) * width * width);
    for (int k = 0; k < width * width; ++k) tiles[t][k] = 1 + k % 7;
  }

  const double start = MPI_Wtime();
  for (long step = strtol(argv[1], NULL, 10); step > 0; --step) {
    double* row = tiles[step % 2] + width;
    MPI_Request requests[4];
    MPI_Irecv(row, 1, column, left, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(row + side + 1, 1, column, right, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(row + 1, 1, column, left, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(row + side, 1, column, right, 0, MPI_COMM_WORLD, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    relax(tiles[step % 2], tiles[1 - step % 2]);
  }
  if (rank == 0) printf("%.4f\n", MPI_Wtime() - start);

  free(tiles[0]);
  free(tiles[1]);
  MPI_Type_free(&column);
  MPI_Finalize();
  return 0;
}

#include "rank/kit/driver.hpp"

int count_hits(int samples, int key, MPI_Comm comm);

void mpilab::drive(Arrays& data, MPI_Comm comm) {
  data.get<int>("hits")[0] = count_hits(data.argument("samples"), data.argument("key"), comm);
}

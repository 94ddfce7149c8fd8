#include "rank/kit/driver.hpp"

void compose_all(std::span<const int> mine, std::span<int> result, MPI_Comm comm);

void mpilab::drive(Arrays& data, MPI_Comm comm) {
  compose_all(data.get<int>("mine"), data.get<int>("result"), comm);
}

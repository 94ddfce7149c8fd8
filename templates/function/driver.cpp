// Calls the student's function on one rank's arrays, and adds its result to them.

#include "rank/kit/driver.hpp"

int largest(std::span<const int> mine, MPI_Comm comm);

void mpilab::drive(Arrays& data, MPI_Comm comm) {
  const int value = largest(data.get<int>("mine"), comm);
  data.add("largest", std::vector{value});
}

#pragma once

#include <mpi.h>

#include <span>
#include <vector>

#include "wire/arrays.hpp"

namespace mpilab {

/// Each lab's driver.cpp defines this. It calls the lab's function on this rank's arrays, and
/// leaves the results in them.
void drive(Arrays& data, MPI_Comm comm);

}  // namespace mpilab

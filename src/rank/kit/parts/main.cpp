// Compiled once for each lab, with its name and title as macros.

#include "rank/kit/driver.hpp"
#include "rank/kit/lab_program.hpp"

namespace mpilab {
/// The same driver, compiled around the Boost.MPI solution. Null if that is not linked in.
[[gnu::weak]] void drive_boost(Arrays& data, MPI_Comm comm);
}  // namespace mpilab

int main(int argc, char** argv) {
  return mpilab::run_lab_program({LAB_NAME, LAB_TITLE, mpilab::drive, mpilab::drive_boost}, argc,
                                 argv);
}

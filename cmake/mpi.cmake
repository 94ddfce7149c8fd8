# Chooses the MPI library of this build, and the launcher that belongs to it.

# Debian's mpicxx is a chain of links that can be switched to another library, and its mpirun is
# switched separately. The last name in the chain, such as mpicxx.mpich, is the stable one.
function(mpilab_stable_wrapper path result)
  set(stable "${path}")
  while(IS_SYMLINK "${path}")
    cmake_path(GET path PARENT_PATH folder)
    file(READ_SYMLINK "${path}" path)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${folder}" NORMALIZE)
    if(path MATCHES "/mpi[^/]*\\.[a-z]+$")
      set(stable "${path}")
    endif()
  endwhile()
  set(${result} "${stable}" PARENT_SCOPE)
endfunction()

if(NOT MPI_CXX_COMPILER)
  set(MPI_CXX_COMPILER mpicxx CACHE STRING "The MPI compiler wrapper")
endif()
find_program(wrapper NAMES "${MPI_CXX_COMPILER}" NO_CACHE)
if(NOT wrapper)
  message(FATAL_ERROR "No MPI: ${MPI_CXX_COMPILER} is not on the PATH. Load your site's MPI module, "
                      "or install libopenmpi-dev and openmpi-bin; scripts/demo does the latter.")
endif()
mpilab_stable_wrapper("${wrapper}" wrapper)
set(MPI_CXX_COMPILER "${wrapper}" CACHE FILEPATH "The MPI compiler wrapper" FORCE)
cmake_path(GET wrapper PARENT_PATH mpi_folder)
cmake_path(GET wrapper EXTENSION mpi_suffix)
find_program(MPIEXEC_EXECUTABLE NAMES mpirun${mpi_suffix} mpiexec${mpi_suffix} srun
             HINTS "${mpi_folder}" NAMES_PER_DIR REQUIRED)

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out MPI's removed C++ bindings")
find_package(MPI 3.1 REQUIRED COMPONENTS CXX)
set(MPILAB_BINDINGS ${MPI_CXX_LIBRARIES})
list(FILTER MPILAB_BINDINGS INCLUDE REGEX "(mpi_cxx|mpichcxx|mpicxx)\\.")
list(FILTER MPI_CXX_LIBRARIES EXCLUDE REGEX "(mpi_cxx|mpichcxx|mpicxx)\\.")
set_target_properties(MPI::MPI_CXX PROPERTIES INTERFACE_LINK_LIBRARIES "${MPI_CXX_LIBRARIES}")

include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES MPI::MPI_CXX)
check_cxx_symbol_exists(OPEN_MPI mpi.h MPILAB_OPEN_MPI)
unset(CMAKE_REQUIRED_LIBRARIES)

# What a user types to get this launcher: plain "mpirun" where that is the same program.
file(REAL_PATH "${MPIEXEC_EXECUTABLE}" real_launcher)
cmake_path(GET MPIEXEC_EXECUTABLE FILENAME own_name)
set(MPILAB_LAUNCHER_NAME "${MPIEXEC_EXECUTABLE}")
foreach(name IN ITEMS "${own_name}" mpirun)
  unset(on_path)
  find_program(on_path NAMES "${name}" NO_CACHE NO_DEFAULT_PATH PATHS ENV PATH)
  if(on_path)
    file(REAL_PATH "${on_path}" on_path)
    if(on_path STREQUAL real_launcher)
      set(MPILAB_LAUNCHER_NAME "${name}")
    endif()
  endif()
endforeach()
message(STATUS "mpilab: MPI is ${MPI_CXX_COMPILER}, launched by ${MPIEXEC_EXECUTABLE}")

list(GET MPI_CXX_LIBRARIES 0 MPILAB_MPI_LIBRARY)
list(TRANSFORM MPI_CXX_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE MPILAB_MPI_FLAGS)
list(REMOVE_ITEM MPILAB_MPI_FLAGS -isystem/usr/include)
list(APPEND MPILAB_MPI_FLAGS -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX)

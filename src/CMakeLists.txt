# A static library of every source in one folder.
function(mpilab_module name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(mpilab_${name} STATIC ${sources})
  target_link_libraries(mpilab_${name} PUBLIC ${ARGN})
  # An answer is linked with these file by file, and takes only what it needs.
  if(NOT name MATCHES "^(base|wire|cases|kit)$")
    set_target_properties(mpilab_${name} PROPERTIES UNITY_BUILD ${MPILAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

add_library(mpilab_headers INTERFACE)
target_include_directories(mpilab_headers INTERFACE .)
add_library(mpilab_build_info INTERFACE)
target_include_directories(mpilab_build_info INTERFACE "${PROJECT_BINARY_DIR}/generated")

# These need only a compiler and MPI.
mpilab_module(base base mpilab_headers)
mpilab_module(wire wire mpilab_base)
mpilab_module(cases cases mpilab_wire)
add_library(mpilab_session STATIC rank/session.cpp rank/mpich_manners.cpp)
target_link_libraries(mpilab_session PUBLIC mpilab_base MPI::MPI_CXX ${CMAKE_DL_LIBS} rt
                                     PRIVATE mpilab_build_info)
mpilab_module(kit rank/kit mpilab_cases mpilab_session)

mpilab_module(exercise exercise mpilab_wire)
file(GLOB sources CONFIGURE_DEPENDS rank/exercise/*.cpp)
add_executable(mpilab-exercise ${sources})
target_link_libraries(mpilab-exercise PRIVATE mpilab_exercise mpilab_session Threads::Threads)
set_target_properties(mpilab-exercise PROPERTIES UNITY_BUILD ${MPILAB_UNITY})
mpilab_ship(mpilab-exercise bin)

if(NOT MPILAB_TOOL)
  return()
endif()

# A student's answer, and an instructor's lab, are linked with these.
add_library(mpilab_case_writer STATIC cases/main.cpp)
target_link_libraries(mpilab_case_writer PRIVATE mpilab_cases)
foreach(name IN ITEMS base wire cases case_writer session kit)
  mpilab_ship(mpilab_${name} ${MPILAB_LIBEXEC})
endforeach()

add_subdirectory(rank)
add_executable(mpilab-probe rank/probe.cpp)
target_link_libraries(mpilab-probe PRIVATE mpilab_session)
mpilab_ship(mpilab-probe ${MPILAB_LIBEXEC})

# The agent is copied to other hosts, so it needs no library but libc.
mpilab_module(process process mpilab_wire)
mpilab_module(agent agent mpilab_process mpilab_build_info)
add_executable(mpilab-agent agent/main.cpp)
target_link_libraries(mpilab-agent PRIVATE mpilab_agent)
target_link_options(mpilab-agent PRIVATE -static-libstdc++ -static-libgcc -s -Wl,--gc-sections)
mpilab_ship(mpilab-agent ${MPILAB_LIBEXEC})

mpilab_module(launch launch mpilab_process mpilab_build_info fmt::fmt Threads::Threads)
mpilab_module(trace trace mpilab_wire)
mpilab_module(diagnose diagnose mpilab_trace fmt::fmt)
mpilab_module(compile compile mpilab_launch mpilab_diagnose)
mpilab_module(run run mpilab_compile)
if(MPILAB_HAS_DW)
  target_include_directories(mpilab_run SYSTEM PRIVATE "${MPILAB_DW_INCLUDE}")
  target_link_libraries(mpilab_run PRIVATE "${MPILAB_DW}")
endif()
mpilab_module(course course mpilab_run mpilab_cases nlohmann_json::nlohmann_json)
mpilab_module(survey survey mpilab_course mpilab_exercise)
mpilab_module(report report mpilab_survey)
mpilab_module(cli cli mpilab_report)
if(MPILAB_HAS_GRADING)
  mpilab_module(grade grade mpilab_course LibArchive::LibArchive)
  mpilab_module(gradebook gradebook mpilab_grade mpilab_report pugixml::pugixml)
  file(GLOB sources CONFIGURE_DEPENDS cli/instructor/*.cpp)
  target_sources(mpilab_cli PRIVATE ${sources})
  target_link_libraries(mpilab_cli PUBLIC mpilab_gradebook)
endif()

# These mostly wait for other processes, so a first build need not spend minutes on optimising them.
foreach(name IN ITEMS launch compile course survey report cli grade gradebook)
  if(TARGET mpilab_${name})
    target_compile_options(mpilab_${name} PRIVATE -Og)
  endif()
endforeach()

add_executable(mpilab cli/main.cpp)
target_link_libraries(mpilab PRIVATE mpilab_cli CLI11::CLI11)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS -O0)  # CLI11 is slow to optimise.
add_dependencies(mpilab mpilab-agent mpilab-exercise mpilab-probe mpilab-record mpilab-runner)
mpilab_ship(mpilab bin)

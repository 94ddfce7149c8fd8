# Each folder labs/NN-name with a lab.json becomes the program lab_name, and the parts with which
# mpilab checks and builds a student's answer.

set(kit "${PROJECT_SOURCE_DIR}/src/rank/kit/parts")

# The program `target`, from a lab's parts and one answer to it.
function(mpilab_lab_program target name answer)
  add_executable(${target} "${answer}")
  target_link_libraries(${target} PRIVATE lab_${name}_main)
endfunction()

function(mpilab_add_whole_program folder name json)
  string(JSON prints GET "${json}" prints)
  target_sources(lab_${name}_main PRIVATE "${kit}/whole_program.cpp")
  target_compile_definitions(lab_${name}_main PRIVATE "LAB_PRINTS=\"${prints}\""
                             INTERFACE MPI_Init=lab_init MPI_Finalize=lab_finalize)
endfunction()

function(mpilab_add_function folder name json)
  add_library(lab_${name}_cases OBJECT "${folder}/cases.cpp")
  target_link_libraries(lab_${name}_cases PUBLIC mpilab_cases)
  add_library(lab_${name}_driver STATIC "${folder}/driver.cpp" "${folder}/c_adapter.cpp" "${kit}/entry.cpp")
  target_link_libraries(lab_${name}_driver PUBLIC mpilab_wire MPI::MPI_CXX)
  target_sources(lab_${name}_main PRIVATE "${kit}/main.cpp" $<TARGET_OBJECTS:lab_${name}_cases>)
  target_link_libraries(lab_${name}_main PUBLIC lab_${name}_driver)
  # The kit and the lab's cases call each other.
  target_link_libraries(lab_${name}_main INTERFACE $<TARGET_OBJECTS:lab_${name}_cases>)

  if(MPILAB_TOOL)
    add_executable(lab_${name}_case_writer $<TARGET_OBJECTS:mpilab_case_writer>)
    target_link_libraries(lab_${name}_case_writer PRIVATE lab_${name}_cases)
    foreach(part IN ITEMS case_writer driver main)
      set_target_properties(lab_${name}_${part} PROPERTIES OUTPUT_NAME ${part} PREFIX "")
      mpilab_ship(lab_${name}_${part} ${MPILAB_LIBEXEC}/labs/${name})
      add_dependencies(mpilab lab_${name}_${part})
    endforeach()
  endif()

  if(TARGET mpilab_boost_mpi AND EXISTS "${folder}/solution_boost.cpp")
    # Both solutions have the same signature, so the second and its driver are renamed.
    string(JSON function GET "${json}" function)
    add_library(lab_${name}_boost OBJECT "${folder}/driver.cpp" "${folder}/solution_boost.cpp")
    target_compile_definitions(lab_${name}_boost PRIVATE drive=drive_boost ${function}=${function}_boost)
    target_link_libraries(lab_${name}_boost PUBLIC mpilab_kit mpilab_boost_mpi)
    target_link_libraries(lab_${name} PRIVATE lab_${name}_boost)
  endif()
endfunction()

file(GLOB lab_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/labs/*/lab.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lab_files})
foreach(lab_file IN LISTS lab_files)
  cmake_path(GET lab_file PARENT_PATH folder)
  file(READ "${lab_file}" json)
  foreach(key IN ITEMS name title kind)
    string(JSON ${key} GET "${json}" ${key})
  endforeach()

  add_library(lab_${name}_main STATIC)
  target_compile_definitions(lab_${name}_main PRIVATE "LAB_NAME=\"${name}\"" "LAB_TITLE=\"${title}\"")
  target_link_libraries(lab_${name}_main PUBLIC mpilab_kit)
  if(EXISTS "${folder}/solution.cpp")  # The copy in a student's repository has none.
    mpilab_lab_program(lab_${name} ${name} "${folder}/solution.cpp")
    mpilab_ship(lab_${name} bin)
  endif()
  if(kind STREQUAL program)
    mpilab_add_whole_program("${folder}" ${name} "${json}")
  else()
    mpilab_add_function("${folder}" ${name} "${json}")
    list(APPEND MPILAB_FUNCTION_LABS ${name})
  endif()
  set(MPILAB_LAB_FOLDER_${name} "${folder}")
endforeach()

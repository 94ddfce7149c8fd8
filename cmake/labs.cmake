# Each folder labs/NN-name with a lab.json becomes the program lab_name.

# The program `target`, from a lab's parts and one answer to it.
function(mpilab_lab_program target name answer)
  add_executable(${target} "${answer}")
  target_link_libraries(${target} PRIVATE lab_${name}_parts mpilab_kit)
endfunction()

function(mpilab_add_lab folder)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/lab.json")
  file(READ "${folder}/lab.json" json)
  foreach(key IN ITEMS name title function)
    string(JSON ${key} GET "${json}" ${key})
  endforeach()

  add_library(lab_${name}_parts OBJECT
    "${folder}/cases.cpp" "${folder}/driver.cpp" "${PROJECT_SOURCE_DIR}/src/rank/kit/main.cpp")
  target_compile_definitions(lab_${name}_parts PRIVATE "LAB_NAME=\"${name}\"" "LAB_TITLE=\"${title}\"")
  target_link_libraries(lab_${name}_parts PUBLIC mpilab_kit)
  mpilab_lab_program(lab_${name} ${name} "${folder}/solution.cpp")
  mpilab_ship(lab_${name} bin)

  if(TARGET mpilab_boost_mpi AND EXISTS "${folder}/solution_boost.cpp")
    # Both solutions have the same signature, so the second and its driver are renamed.
    add_library(lab_${name}_boost OBJECT "${folder}/driver.cpp" "${folder}/solution_boost.cpp")
    target_compile_definitions(lab_${name}_boost PRIVATE drive=drive_boost ${function}=${function}_boost)
    target_link_libraries(lab_${name}_boost PUBLIC mpilab_kit mpilab_boost_mpi)
    target_link_libraries(lab_${name} PRIVATE lab_${name}_boost)
  endif()

  set(MPILAB_LABS ${MPILAB_LABS} ${name} PARENT_SCOPE)
  set(MPILAB_LAB_FOLDER_${name} "${folder}" PARENT_SCOPE)
endfunction()

file(GLOB lab_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/labs/*/lab.json")
foreach(lab_file IN LISTS lab_files)
  cmake_path(GET lab_file PARENT_PATH lab_folder)
  mpilab_add_lab("${lab_folder}")
endforeach()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${MPILAB_SHARE}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/labs" "${PROJECT_BINARY_DIR}/${MPILAB_SHARE}/labs" SYMBOLIC)
install(DIRECTORY labs hostfiles DESTINATION ${MPILAB_SHARE})

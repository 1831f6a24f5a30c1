# find_package(Tiebreak) adds the suite to the calling project, as FetchContent does.

if(NOT TARGET tiebreak-tests)
  get_filename_component(_tiebreak_source_dir "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
  add_subdirectory("${_tiebreak_source_dir}" "${CMAKE_BINARY_DIR}/tiebreak")
endif()

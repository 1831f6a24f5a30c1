# The audit: bin/tiebreak-audit. A new file in rules/ needs no line here.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(tiebreak-audit ${sources})
target_include_directories(tiebreak-audit PRIVATE . "${PROJECT_SOURCE_DIR}/include")
# Higher levels cost more in building it than they save in running it.
target_compile_options(tiebreak-audit PRIVATE -O1)
target_link_libraries(tiebreak-audit PRIVATE MPFR::MPFR)

# Three translation units build in half the time of one for each file. The files that include the model
# have their own, so that no rule or helper can call it by mistake.
set_target_properties(tiebreak-audit PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  set(group main)
  if(source MATCHES "/(rules|model)/[^/]*$")
    set(group ${CMAKE_MATCH_1})
  endif()
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()
set_source_files_properties(case.cpp PROPERTIES UNITY_GROUP model)

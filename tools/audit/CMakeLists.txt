# The audit: bin/tiebreak-audit. A new file in rules/ needs no line here.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(tiebreak-audit ${sources})
target_include_directories(tiebreak-audit PRIVATE . "${PROJECT_SOURCE_DIR}/include")
# Higher levels cost more in building it than they save in running it.
target_compile_options(tiebreak-audit PRIVATE -O1)
target_link_libraries(tiebreak-audit PRIVATE MPFR::MPFR)

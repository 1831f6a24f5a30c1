# Installs the suite for find_package(Tiebreak). It is installed as source: the project that uses it
# chooses the toolchains, so nothing can be built beforehand.

include(CMakePackageConfigHelpers)

set(suite_dir share/tiebreak)
install(FILES CMakeLists.txt CMakePresets.json lit.cfg.py LICENSE DESTINATION ${suite_dir})
install(
  DIRECTORY cmake include lib python tools SingleSource External findings
  DESTINATION ${suite_dir}
  USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE
)

# For `check` and the commands that need no build. The link is relative, so the prefix may be moved.
install(PROGRAMS tiebreak DESTINATION ${suite_dir})
set(link "${PROJECT_BINARY_DIR}/CMakeFiles/installed/tiebreak")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/CMakeFiles/installed")
file(CREATE_LINK ../${suite_dir}/tiebreak "${link}" SYMBOLIC)
install(FILES "${link}" DESTINATION bin)

set(version_file "${PROJECT_BINARY_DIR}/TiebreakConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${version_file}" DESTINATION ${suite_dir}/cmake)

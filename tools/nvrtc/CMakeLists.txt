# The driver is built while configuring, because probing NVRTC needs it.

set(source "${CMAKE_CURRENT_SOURCE_DIR}/driver.cpp")
set(driver "${PROJECT_BINARY_DIR}/bin/tiebreak-nvrtc")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}" "${driver}")

file(SHA256 "${source}" digest)
if(NOT EXISTS "${driver}" OR NOT digest STREQUAL "${_tiebreak.nvrtc_driver}")
  unset(_tiebreak.nvrtc_driver CACHE)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  execute_process(
    COMMAND "${TIEBREAK_HOST_CXX}" -std=c++17 "${source}" -o "${driver}" -ldl
    COMMAND_ERROR_IS_FATAL ANY
  )
  set(_tiebreak.nvrtc_driver ${digest} CACHE INTERNAL "")
endif()

# Puts it in compile_commands.json, for linters and editors.
add_library(tiebreak-nvrtc-source OBJECT EXCLUDE_FROM_ALL driver.cpp)

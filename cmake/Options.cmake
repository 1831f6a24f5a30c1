# What the user chooses, kept apart from what is probed. docs/options.md describes each.

include("${CMAKE_CURRENT_LIST_DIR}/Modes.cmake")

# A cache variable that takes one (or with MANY, several) of CHOICES, in any letter case.
function(_tiebreak_choice name help)
  cmake_parse_arguments(PARSE_ARGV 2 arg "MANY" "" "CHOICES;DEFAULT")
  list(JOIN arg_CHOICES ", " listing)
  set(${name} "${arg_DEFAULT}" CACHE STRING "${help}: ${listing}")
  string(TOLOWER "${arg_CHOICES}" lower_choices)
  set(chosen "")
  foreach(value ${${name}})
    string(STRIP "${value}" value)
    string(TOLOWER "${value}" lower)
    list(FIND lower_choices "${lower}" index)
    if(index EQUAL -1)
      message(FATAL_ERROR " ${name}: '${value}' is not one of: ${listing}")
    endif()
    list(GET arg_CHOICES ${index} value)
    list(APPEND chosen ${value})
  endforeach()
  list(REMOVE_DUPLICATES chosen)
  list(LENGTH chosen count)
  if(count EQUAL 0 OR (count GREATER 1 AND NOT arg_MANY))
    message(FATAL_ERROR " ${name} needs one of: ${listing}")
  endif()
  set(${name} ${chosen} PARENT_SCOPE)
endfunction()

# CMake would take any word that it does not know for ON.
function(_tiebreak_switch name help)
  option(${name} "${help}" OFF)
  string(TOUPPER "${${name}}" value)
  if(${name} AND NOT value MATCHES "^(ON|YES|Y|TRUE|[0-9]+)$")
    message(FATAL_ERROR " ${name}: '${${name}}' is not one of: ON, OFF")
  endif()
endfunction()

# These are separators or patterns to CMake, nvcc, its shell or the dynamic loader.
function(tiebreak_check_folder what folder)
  if(folder MATCHES "[][;,:'\"`$*]")
    message(
      FATAL_ERROR
      " ${what}: '${CMAKE_MATCH_0}' is not supported in a folder's name: ${folder}"
    )
  endif()
endfunction()

# A cache variable that lists paths. Relative ones are made absolute once, because the build
# configures again from another directory. Entries that match KEEP are no paths. An enclosing
# project may set a normal variable instead, relative to its own folder.
function(_tiebreak_paths name help)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "KEEP" "")
  set(base "$ENV{PWD}")
  set(from_parent FALSE)
  get_directory_property(parent PARENT_DIRECTORY)
  if(parent AND NOT "${${name}}" STREQUAL "$CACHE{${name}}")
    set(base "${parent}")
    set(from_parent TRUE)
  endif()
  set(paths "")
  foreach(path ${${name}})
    if(NOT (arg_KEEP AND path MATCHES "${arg_KEEP}"))
      get_filename_component(path "${path}" ABSOLUTE BASE_DIR "${base}")
    endif()
    list(APPEND paths "${path}")
  endforeach()
  list(REMOVE_DUPLICATES paths)
  if(from_parent)
    set(${name} "${paths}" PARENT_SCOPE)
  else()
    set(${name} "${paths}" CACHE STRING "${help}" FORCE)
  endif()
endfunction()

set(_tiebreak_fetched "^(conda|pip):")
_tiebreak_paths(TIEBREAK_CUDA_ROOTS "CUDA toolkits; default: those installed" KEEP "${_tiebreak_fetched}")
_tiebreak_paths(TIEBREAK_CLANGS "clang executables; default: those installed" KEEP "^[^/]+$")
_tiebreak_paths(TIEBREAK_EIGEN_ROOTS "Copies of Eigen; default: the one installed" KEEP "${_tiebreak_fetched}")
_tiebreak_paths(TIEBREAK_EXTRA_TESTS "Folders of your own .cu and .reference_output files")
_tiebreak_paths(TIEBREAK_TOOLS_FROM "A built tree whose host and tools to use")
_tiebreak_paths(TEST_SUITE_EXTERNALS_DIR "A folder with toolkits in cuda/cuda-X.Y")

tiebreak_check_folder("The source tree" "${CMAKE_CURRENT_SOURCE_DIR}")
tiebreak_check_folder("The build tree" "${CMAKE_CURRENT_BINARY_DIR}")
foreach(
  option
  TIEBREAK_CUDA_ROOTS
  TIEBREAK_EIGEN_ROOTS
  TIEBREAK_EXTRA_TESTS
  TEST_SUITE_EXTERNALS_DIR
)
  foreach(folder IN LISTS ${option})
    if(NOT folder MATCHES "${_tiebreak_fetched}")
      tiebreak_check_folder(${option} "${folder}")
    endif()
  endforeach()
endforeach()

_tiebreak_choice(
  TIEBREAK_COMPILERS
  "Compilers to test"
  MANY
  CHOICES nvcc clang nvrtc
  DEFAULT nvcc clang nvrtc
)
_tiebreak_choice(TIEBREAK_MODES "Modes to test" MANY CHOICES ${TIEBREAK_ALL_MODES} DEFAULT O3)
_tiebreak_choice(TIEBREAK_BUILDS "How device code is finished" MANY CHOICES whole rdc lto jit DEFAULT whole)
_tiebreak_choice(TIEBREAK_STANDARDS "C++ standards to test" MANY CHOICES 17 20 DEFAULT 17)
_tiebreak_choice(
  TIEBREAK_STDLIBS
  "C++ libraries to test clang with"
  MANY
  CHOICES libstdc++ libc++
  DEFAULT libstdc++
)
_tiebreak_choice(TIEBREAK_DEVICE "Where programs run" CHOICES auto gpu cpu none DEFAULT auto)

set(CUDA_GPU_ARCH "" CACHE STRING "Architectures such as sm_90; default: this machine's, or sm_90")
set(TIEBREAK_RUN_ON "" CACHE STRING "The card to assemble other targets' PTX for, or none")
set(TEST_SUITE_RUN_UNDER "" CACHE STRING "A command to put before each test program")
set(TIEBREAK_NVCC_FLAGS "" CACHE STRING "More flags for nvcc")
set(TIEBREAK_CLANG_FLAGS "" CACHE STRING "More flags for clang")
set(TIEBREAK_NVRTC_FLAGS "" CACHE STRING "More flags for NVRTC")
set(TIEBREAK_PTXAS_FLAGS "" CACHE STRING "More flags for ptxas, under every compiler")
set(TIEBREAK_VARIANTS "" CACHE STRING "Keep the variants whose name matches this regex")
set(
  TIEBREAK_EXTRA_VARIANTS
  ""
  CACHE STRING
  "Variants to build though TIEBREAK_MODES lacks their mode"
)
set(TIEBREAK_TESTS "" CACHE STRING "Keep the tests whose name matches this regex")
set(TIEBREAK_EXCLUDE "" CACHE STRING "Leave out the tests whose name matches this regex")
set(TIEBREAK_SWEEPS "" CACHE STRING "Build sweeps on the variants whose name matches this regex")
set(TIEBREAK_COMPILE_TIMEOUT 300 CACHE STRING "Seconds that building one test may take")

_tiebreak_switch(TIEBREAK_REQUIRE_ALL "An unusable toolchain or variant is an error")
_tiebreak_switch(TIEBREAK_FETCH "Fetch Python, lit, Ninja, FileCheck, MPFR and MPC from conda-forge")
_tiebreak_switch(TIEBREAK_SELFTEST "Add the project's own tests to CTest")

# Linux waits for 2^31 ms at most.
if(NOT TIEBREAK_COMPILE_TIMEOUT MATCHES "^[1-9][0-9]*$" OR TIEBREAK_COMPILE_TIMEOUT GREATER 1000000)
  message(
    FATAL_ERROR
    " TIEBREAK_COMPILE_TIMEOUT: '${TIEBREAK_COMPILE_TIMEOUT}' is not a count of seconds up to 1000000"
  )
endif()

foreach(architecture ${CUDA_GPU_ARCH})
  if(NOT architecture MATCHES "^sm_[0-9]+[af]?$")
    message(FATAL_ERROR " CUDA_GPU_ARCH: '${architecture}' is not of the form sm_90 or sm_90a")
  endif()
endforeach()
string(TOLOWER "${TIEBREAK_RUN_ON}" TIEBREAK_RUN_ON)
if(NOT TIEBREAK_RUN_ON MATCHES "^(|none|sm_[0-9]+)$")
  message(
    FATAL_ERROR
    " TIEBREAK_RUN_ON: '${TIEBREAK_RUN_ON}' is neither a card such as sm_90, nor none"
  )
endif()

# Finds the copies of Eigen that External/Eigen tests.

# tiebreak_add_eigen_test(FILE.cu [option of tiebreak_add_test...] [KNOWN_RELEASES X.Y...]) adds
# Eigen/FILE once for each copy, as Eigen-5.0/FILE. With no copy, Eigen/FILE is UNSUPPORTED.
function(tiebreak_add_eigen_test file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" KNOWN_RELEASES)
  set(options ${arg_UNPARSED_ARGUMENTS})
  list(TRANSFORM arg_KNOWN_RELEASES PREPEND Eigen- OUTPUT_VARIABLE absent)
  set(misplaced ${arg_KNOWN_RELEASES})
  list(FILTER misplaced EXCLUDE REGEX "^[0-9]+\\.[0-9]+$")
  if(misplaced)
    message(FATAL_ERROR " KNOWN_RELEASES comes last, and takes releases like 3.4: ${misplaced}")
  endif()
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  cmake_path(GET file STEM LAST_ONLY stem)
  get_property(copies GLOBAL PROPERTY _tiebreak_eigens)
  if(NOT copies)
    set(reason "Eigen was not found (set TIEBREAK_EIGEN_ROOTS)")
    tiebreak_add_test("${file}" NAME "Eigen/${stem}" UNSUPPORTED "${reason}" ${options})
  endif()
  foreach(copy IN LISTS copies)
    tiebreak_load(eigen ${copy})
    tiebreak_add_test("${file}" NAME "${eigen_name}/${stem}" FLAGS "-I${eigen_identity}" ${options})
    list(REMOVE_ITEM absent ${eigen_name})
  endforeach()
  # A known issue must name a program, if only one that no variant builds.
  foreach(name IN LISTS absent)
    tiebreak_add_test("${file}" NAME "${name}/${stem}" ONLY "^$")
  endforeach()
endfunction()

function(_tiebreak_inspect_eigen out root)
  find_path(
    identity
    Eigen/Core
    PATHS "${root}"
    PATH_SUFFIXES include/eigen3 include
    NO_DEFAULT_PATH
    NO_CACHE
  )
  if(NOT identity)
    message(FATAL_ERROR " TIEBREAK_EIGEN_ROOTS: ${root} holds no Eigen/Core")
  endif()
  string(REGEX REPLACE "/$" "" identity "${identity}")
  # From 5.0 on, the version has a file of its own, and no longer starts with the "world" number.
  if(EXISTS "${identity}/Eigen/Version")
    file(STRINGS "${identity}/Eigen/Version" numbers REGEX "^#define EIGEN_(MAJOR|MINOR)_VERSION ")
  else()
    file(
      STRINGS "${identity}/Eigen/src/Core/util/Macros.h"
      numbers
      REGEX "^#define EIGEN_(WORLD|MAJOR)_VERSION "
    )
  endif()
  string(REGEX MATCHALL "[0-9]+" numbers "${numbers}")
  list(JOIN numbers . release)
  set(name Eigen-${release})
  string(MD5 id "${identity}")
  tiebreak_store(${id} FIELDS name identity)
  set(${out} ${id} PARENT_SCOPE)
endfunction()

function(_tiebreak_find_eigens)
  set(entries ${TIEBREAK_EIGEN_ROOTS})
  if(NOT entries)
    find_path(installed Eigen/Core PATH_SUFFIXES eigen3 NO_CACHE)
    if(installed)
      set(entries "${installed}")
    endif()
  endif()
  set(copies "")
  foreach(entry IN LISTS entries)
    tiebreak_resolve(root "${entry}" NAME eigen PACKAGES --no-deps eigen=@)
    _tiebreak_inspect_eigen(copy "${root}")
    list(APPEND copies ${copy})
  endforeach()
  tiebreak_keep_distinct(copies ${copies})
  set_property(GLOBAL PROPERTY _tiebreak_eigens "${copies}")
endfunction()

_tiebreak_find_eigens()

# Fetches pinned tools from conda-forge into a per-user cache. Nothing is downloaded unless
# TIEBREAK_FETCH is on or a list of toolchains holds an entry conda:VERSION.

if(NOT "$ENV{TIEBREAK_CACHE_DIR}" STREQUAL "")
  set(TIEBREAK_CACHE_DIR "$ENV{TIEBREAK_CACHE_DIR}" CACHE STRING "")
elseif(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(TIEBREAK_CACHE_DIR "$ENV{XDG_CACHE_HOME}/tiebreak" CACHE STRING "")
else()
  set(TIEBREAK_CACHE_DIR "$ENV{HOME}/.cache/tiebreak" CACHE STRING "")
endif()
_tiebreak_paths(TIEBREAK_CACHE_DIR "Where fetched tools are kept")

# tiebreak_fetch(OUT NAME ARGUMENT...) sets OUT to a conda prefix made from these arguments.
function(tiebreak_fetch out name)
  string(MD5 digest "${ARGN}")
  string(SUBSTRING ${digest} 0 8 digest)
  set(prefix "${TIEBREAK_CACHE_DIR}/${name}-${digest}")
  set(${out} "${prefix}" PARENT_SCOPE)
  # A conda prefix cannot be renamed into place, so a marker tells a whole one from a cut-off one.
  set(done "${prefix}/.tiebreak-done")
  if(EXISTS "${done}")
    return()
  endif()

  # Their installers may define only a shell function, and name the program in these variables.
  find_program(
    TIEBREAK_CONDA
    NAMES micromamba mamba $ENV{MAMBA_EXE} conda $ENV{CONDA_EXE} NO_CACHE
  )
  if(NOT TIEBREAK_CONDA)
    message(
      FATAL_ERROR
      "Fetching ${name} needs micromamba, mamba or conda, and none is on PATH. Install one, or "
      "use the compilers that you have, with no download: cmake -B build"
    )
  endif()

  find_program(flock flock NO_CACHE REQUIRED)
  tiebreak_check_folder(TIEBREAK_CACHE_DIR "${TIEBREAK_CACHE_DIR}")
  message(STATUS "Fetching ${name} into ${prefix}")
  file(MAKE_DIRECTORY "${TIEBREAK_CACHE_DIR}")
  # One lock for the whole cache, since the client's own package folder is shared too. Unlike with
  # file(LOCK), the client holds it, so a fetch that outlives a killed CMake is waited for.
  execute_process(
    COMMAND
      "${flock}" "${TIEBREAK_CACHE_DIR}/lock" sh -c
      [[done=$1 prefix=$2; shift 2; test -e "$done" || { rm -rf "$prefix" && "$@" && : > "$done"; }]]
      sh "${done}" "${prefix}" "${TIEBREAK_CONDA}" create --yes --quiet --prefix "${prefix}"
      --override-channels --channel conda-forge ${ARGN}
    RESULT_VARIABLE status
    OUTPUT_VARIABLE log
    ERROR_VARIABLE log
  )
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " packages)
    message(NOTICE "${log}")
    message(
      FATAL_ERROR
      " ${TIEBREAK_CONDA} could not fetch ${packages} from conda-forge (${status})."
    )
  endif()
endfunction()

# Turns an entry conda:VERSION into a path under the prefix that holds PACKAGES, in which @ stands
# for the version. Any other entry is a path already.
function(tiebreak_resolve out entry)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAME;SUFFIX" "PACKAGES")
  if(entry MATCHES "^conda:(.*)")
    set(version "${CMAKE_MATCH_1}")
    if(NOT version MATCHES "^[0-9]+(\\.[0-9]+)*$")
      message(FATAL_ERROR " '${entry}' is not of the form conda:VERSION, such as conda:13.0")
    endif()
    string(REPLACE "@" ${version} packages "${arg_PACKAGES}")
    tiebreak_fetch(prefix ${arg_NAME}-${version} ${packages})
    set(entry "${prefix}${arg_SUFFIX}")
  endif()
  set(${out} "${entry}" PARENT_SCOPE)
endfunction()

# Points the usual lookups at fetched tools.
function(tiebreak_fetch_build_tools)
  if(NOT TIEBREAK_FETCH)
    return()
  endif()
  tiebreak_fetch(runner runner python=3.11 lit=22 ninja)
  # llvm-tools has no FileCheck.
  tiebreak_fetch(llvm llvm llvmdev=22.1.0)
  # Their dependencies would put conda's libstdc++ on the run path of our host tools.
  tiebreak_fetch(mpfr mpfr --no-deps mpfr=4.2.2 gmp=6.3.0)

  if(CMAKE_GENERATOR MATCHES "Ninja")
    _tiebreak_use_fetched(CMAKE_MAKE_PROGRAM "${runner}/bin/ninja")
  endif()
  _tiebreak_use_fetched(Python3_EXECUTABLE "${runner}/bin/python3")
  _tiebreak_use_fetched(TIEBREAK_FILECHECK "${llvm}/libexec/llvm/FileCheck")
  _tiebreak_use_fetched(MPFR_ROOT "${mpfr}")
endfunction()

# A path of the user's own stays. One into the cache follows the pins.
function(_tiebreak_use_fetched name path)
  cmake_path(IS_PREFIX TIEBREAK_CACHE_DIR "${${name}}" fetched)
  if(fetched OR NOT ${name})
    set(${name} "${path}" CACHE PATH "Fetched from conda-forge" FORCE)
  endif()
endfunction()

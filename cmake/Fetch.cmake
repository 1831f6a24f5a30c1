# Fetches pinned tools from conda-forge or PyPI into a per-user cache. Nothing is downloaded unless
# TIEBREAK_FETCH is on or a list of toolchains holds an entry conda:VERSION or pip:VERSION.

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
  _tiebreak_fetch_with(conda prefix ${name} "" ${ARGN})
  set(${out} "${prefix}" PARENT_SCOPE)
endfunction()

# Each client sets `install`, a command that fills `prefix` with the packages put after it.

function(_tiebreak_conda_client)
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
  set(
    install
    "${TIEBREAK_CONDA}"
    create
    --yes
    --prefix
    "${prefix}"
  )
  list(APPEND install --override-channels --channel conda-forge)
  set(registry conda-forge)
  return(PROPAGATE install registry)
endfunction()

function(_tiebreak_pip_client)
  set(
    install
    "${TIEBREAK_PYTHON}"
    -m
    pip
    install
    --only-binary=:all:
    --target
    "${prefix}"
  )
  set(registry PyPI)
  return(PROPAGATE install registry)
endfunction()

function(_tiebreak_fetch_with client out name hint)
  string(MD5 digest "${ARGN}")
  string(SUBSTRING ${digest} 0 8 digest)
  set(prefix "${TIEBREAK_CACHE_DIR}/${name}-${digest}")
  set(${out} "${prefix}" PARENT_SCOPE)
  # A conda prefix cannot be renamed into place, so a marker tells a whole one from a cut-off one.
  set(done "${prefix}/.tiebreak-done")
  if(EXISTS "${done}")
    return()
  endif()

  cmake_language(CALL _tiebreak_${client}_client)
  find_program(flock flock NO_CACHE REQUIRED)
  tiebreak_check_folder(TIEBREAK_CACHE_DIR "${TIEBREAK_CACHE_DIR}")
  message(STATUS "Fetching ${name} into ${prefix}")
  file(MAKE_DIRECTORY "${TIEBREAK_CACHE_DIR}")
  # One lock for the whole cache, since the client's own package folder is shared too. Unlike with
  # file(LOCK), the client holds it, so a fetch that outlives a killed CMake is waited for.
  # The client's standard output is the user's, since a fetch can take minutes.
  execute_process(
    COMMAND
      "${flock}" "${TIEBREAK_CACHE_DIR}/lock" sh -c
      [[done=$1 prefix=$2; shift 2; test -e "$done" || { rm -rf "$prefix" && "$@" && : > "$done"; }]]
      sh "${done}" "${prefix}" ${install} ${ARGN}
    RESULT_VARIABLE status
    ERROR_VARIABLE log
  )
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " packages)
    list(GET install 0 program)
    message(NOTICE "${log}")
    message(
      FATAL_ERROR
      " ${program} could not fetch ${packages} from ${registry} (${status}).${hint}"
    )
  endif()
endfunction()

# Turns an entry conda:VERSION into the path SUFFIX under a prefix that holds PACKAGES, and an entry
# pip:VERSION likewise. In both, @ stands for the version. Any other entry is a path already.
# HINT follows the error of a failed fetch.
function(tiebreak_resolve out entry)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAME;SUFFIX;PIP_SUFFIX;HINT" "PACKAGES;PIP_PACKAGES")
  if(entry MATCHES "^(conda|pip):(.*)")
    set(client ${CMAKE_MATCH_1})
    set(version "${CMAKE_MATCH_2}")
    if(client STREQUAL "pip")
      set(arg_PACKAGES ${arg_PIP_PACKAGES})
      set(arg_SUFFIX "${arg_PIP_SUFFIX}")
    endif()
    if(NOT arg_PACKAGES)
      message(FATAL_ERROR " '${entry}': ${arg_NAME} is fetched from conda-forge only")
    elseif(NOT version MATCHES "^[0-9]+(\\.[0-9]+)*$")
      message(
        FATAL_ERROR
        " '${entry}' is not of the form ${client}:VERSION, such as ${client}:13.0"
      )
    endif()
    string(REPLACE "@" ${version} packages "${arg_PACKAGES}")
    _tiebreak_fetch_with(${client} prefix ${arg_NAME}-${version} "${arg_HINT}" ${packages})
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
  tiebreak_fetch(mpfr mpfr --no-deps mpfr=4.2.2 gmp=6.3.0 mpc=1.4.0)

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

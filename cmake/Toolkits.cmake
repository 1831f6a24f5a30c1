# Finds CUDA toolkits, in NVIDIA's, conda's or pip's layout, and gives each one a folder of links
# in NVIDIA's. Given conda's layout, clang silently takes ptxas and fatbinary from PATH.

# Sets OUT to the ids of the usable toolkits.
function(tiebreak_find_toolkits out)
  set(entries ${TIEBREAK_CUDA_ROOTS})
  if(TEST_SUITE_EXTERNALS_DIR)
    file(GLOB external "${TEST_SUITE_EXTERNALS_DIR}/cuda/cuda-*")
    tiebreak_add_earlier_finds(external "externals")
    list(FILTER external INCLUDE REGEX "/cuda-[0-9.]+$")
    if(NOT external)
      message(
        FATAL_ERROR
        " TEST_SUITE_EXTERNALS_DIR: ${TEST_SUITE_EXTERNALS_DIR} holds no cuda/cuda-X.Y"
      )
    endif()
    list(APPEND entries ${external})
  elseif(NOT entries)
    _tiebreak_installed_toolkits(entries)
    tiebreak_add_earlier_finds(entries "toolkits")
  endif()
  if(NOT entries)
    tiebreak_unusable(CUDA "no toolkit was found; set TIEBREAK_CUDA_ROOTS, or use the preset quick")
  endif()

  set(toolkits "")
  foreach(entry IN LISTS entries)
    if(entry MATCHES "^pip:([0-9]+)" AND CMAKE_MATCH_1 LESS 13)
      tiebreak_unusable(${entry} "PyPI has whole toolkits from CUDA 13 on; use conda: for older ones")
      continue()
    endif()
    set(hint "")
    if(entry MATCHES "^conda:([0-9.]+)$" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 13)
      set(hint "\n The newest toolkits are only on PyPI: try pip:${CMAKE_MATCH_1}.")
    endif()
    string(REGEX MATCH "[0-9]+" major "${entry}")
    # clang's CUDA wrapper includes a cuRAND header. PyPI's cuda-toolkit only ties versions together.
    tiebreak_resolve(
      root "${entry}"
      NAME cuda
      PACKAGES cuda-version=@ cuda-nvcc-impl cuda-cudart-dev cuda-cccl libcurand-dev cuda-nvrtc-dev
      PIP_PACKAGES "cuda-toolkit[nvcc,crt,nvvm,cudart,nvrtc,cccl,curand]==@.*"
      PIP_SUFFIX /nvidia/cu${major}
      HINT "${hint}"
    )
    # nvlink looks for its optimiser in nvvm/lib64. Only our own copy is ours to mend.
    file(GLOB optimiser "${root}/lib/libnvvm.so.?")
    if(entry MATCHES "^pip:" AND optimiser AND NOT EXISTS "${root}/nvvm/lib64/libnvvm.so")
      file(MAKE_DIRECTORY "${root}/nvvm/lib64")
      file(CREATE_LINK "${optimiser}" "${root}/nvvm/lib64/libnvvm.so" SYMBOLIC)
    endif()
    _tiebreak_inspect_toolkit(toolkit "${root}")
    list(APPEND toolkits ${toolkit})
  endforeach()
  tiebreak_keep_distinct(toolkits ${toolkits})
  foreach(toolkit IN LISTS toolkits)
    _tiebreak_link_toolkit(${toolkit})
  endforeach()
  set(${out} "${toolkits}" PARENT_SCOPE)
endfunction()

function(_tiebreak_installed_toolkits out)
  set(candidates $ENV{CUDA_PATH} $ENV{CUDA_HOME} $ENV{CONDA_PREFIX})
  find_program(nvcc_on_path nvcc NO_CACHE)
  if(nvcc_on_path)
    # It may be a script that calls the real one, which knows where it lives.
    set(problem "")
    tiebreak_ask(steps "${nvcc_on_path}" --dryrun -E -x cu /dev/null)
    if(steps MATCHES "_HERE_=([^\n]+)")
      list(APPEND candidates "${CMAKE_MATCH_1}/..")
    endif()
  endif()
  file(GLOB usual /usr/local/cuda* /opt/cuda* "${Python3_SITELIB}/nvidia/cu[0-9]*")
  set(roots "")
  foreach(candidate IN LISTS candidates usual)
    if(EXISTS "${candidate}/bin/ptxas")
      file(REAL_PATH "${candidate}" root)
      list(APPEND roots "${root}")
    endif()
  endforeach()
  set(${out} "${roots}" PARENT_SCOPE)
endfunction()

# Sets OUT to the file's path in the first of these folders of `root` to hold it, or sets `problem`.
function(_tiebreak_find_in_toolkit out file)
  foreach(folder IN LISTS ARGN)
    file(GLOB matches "${root}/${folder}/${file}")
    foreach(match IN LISTS matches)
      if(EXISTS "${match}")
        set(${out} "${match}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
  if(NOT problem)
    set(problem "it has no ${ARGV2}/${file}" PARENT_SCOPE)
  endif()
endfunction()

function(_tiebreak_inspect_toolkit out given)
  file(REAL_PATH "${given}" root)
  set(problem "")
  if(NOT IS_DIRECTORY "${root}")
    set(problem "there is no such folder")
  endif()
  set(target "targets/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux")
  _tiebreak_find_in_toolkit(ptxas ptxas bin)
  _tiebreak_find_in_toolkit(fatbinary fatbinary bin)
  _tiebreak_find_in_toolkit(header cuda_runtime_api.h include ${target}/include targets/*/include)

  tiebreak_ask_version("${ptxas}" --version)
  tiebreak_ask(help "${ptxas}" --help)
  # Its prose also names targets that it no longer has.
  string(REGEX MATCHALL "'sm_[0-9]+'" allowed "${help}")
  tiebreak_architectures_in(architectures "${allowed}")
  string(REGEX MATCH "^[0-9]+" major "${version}")
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" release "${version}")

  # pip's packages have no unversioned libcudart.so.
  _tiebreak_find_in_toolkit(cudart libcudart.so.${major} lib64 ${target}/lib targets/*/lib lib)

  if(NOT problem)
    # Nothing makes pip install its packages in matching versions.
    file(STRINGS "${header}" definition REGEX "^#define +CUDART_VERSION +[0-9]+")
    string(REGEX REPLACE ".* ([0-9][0-9])0?([0-9]+)0$" "\\1.\\2" header_release "${definition}")
    if(NOT header_release STREQUAL release)
      set(problem "it mixes ptxas ${release} with the headers of CUDA ${header_release}")
    endif()
    cmake_path(GET header PARENT_PATH include_dir)
    cmake_path(GET cudart PARENT_PATH library_dir)
  endif()

  set(name cuda-${release})
  set(identity "${root}")
  set(links "${PROJECT_BINARY_DIR}/toolkits/${name}")
  set(version_command "${ptxas}" --version)
  tiebreak_inspected(
    id
    NAME "${given}"
    KEY "${given}"
    FIELDS
      name identity root links include_dir library_dir
      version major release banner version_command architectures
  )
  set(${out} "${id}" PARENT_SCOPE)
endfunction()

function(_tiebreak_link_toolkit id)
  tiebreak_load(toolkit ${id})
  file(MAKE_DIRECTORY "${toolkit_links}")
  file(CREATE_LINK "${toolkit_root}/bin" "${toolkit_links}/bin" SYMBOLIC)
  file(CREATE_LINK "${toolkit_root}/nvvm" "${toolkit_links}/nvvm" SYMBOLIC)
  file(CREATE_LINK "${toolkit_include_dir}" "${toolkit_links}/include" SYMBOLIC)
  file(CREATE_LINK "${toolkit_library_dir}" "${toolkit_links}/lib64" SYMBOLIC)
  file(
    COPY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ptxas-keeping-ptx.sh"
    DESTINATION "${toolkit_links}"
    FILE_PERMISSIONS
      OWNER_READ
      OWNER_WRITE
      OWNER_EXECUTE
      GROUP_READ
      GROUP_EXECUTE
      WORLD_READ
      WORLD_EXECUTE
  )
  message(STATUS "CUDA ${toolkit_version}: ${toolkit_root}")
endfunction()

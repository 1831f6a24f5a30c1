# Finds the compilers under test and asks each for its version and architectures.
#
# A compiler's record has: kind (nvcc, clang or nvrtc); name, as it starts a variant's; command;
# version, banner and version_command; architectures; and parts, the files that make it up.

# Sets OUT to the ids of the usable clangs.
function(tiebreak_find_clangs out)
  set(entries ${TIEBREAK_CLANGS})
  if(NOT entries AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # As in the LLVM test-suite.
    set(entries "${CMAKE_CXX_COMPILER}")
  elseif(NOT entries)
    _tiebreak_installed_clangs(entries)
    tiebreak_add_earlier_finds(entries "clangs")
  endif()
  if(NOT entries)
    tiebreak_unusable(clang "none was found; set TIEBREAK_CLANGS, or use the preset quick")
  endif()

  set(packages clangxx=@)
  if("libc++" IN_LIST TIEBREAK_STDLIBS)
    list(APPEND packages libcxx-devel=@)
  endif()
  set(clangs "")
  foreach(entry IN LISTS entries)
    tiebreak_resolve(path "${entry}" NAME clang SUFFIX /bin/clang++ PACKAGES ${packages})
    _tiebreak_inspect_clang(clang "${path}")
    list(APPEND clangs ${clang})
  endforeach()
  tiebreak_keep_distinct(clangs ${clangs})
  set(${out} "${clangs}" PARENT_SCOPE)
endfunction()

function(_tiebreak_installed_clangs out)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  set(clangs "")
  foreach(folder IN LISTS folders)
    file(GLOB found "${folder}/clang++" "${folder}/clang++-[0-9]*")
    list(APPEND clangs ${found})
  endforeach()
  set(${out} "${clangs}" PARENT_SCOPE)
endfunction()

function(_tiebreak_inspect_clang out given)
  set(problem "")
  find_program(found "${given}" NO_CACHE)
  set(command "${found}")
  if(NOT found OR IS_DIRECTORY "${found}")
    set(problem "there is no such program")
  endif()
  set(version_command "${command}" --version)
  tiebreak_ask_version(${version_command})
  if(NOT problem AND NOT banner MATCHES "clang")
    set(problem "it is no clang: ${banner}")
  endif()
  tiebreak_ask(cpus "${command}" --target=nvptx64 --print-supported-cpus)
  tiebreak_architectures_in(architectures "${cpus}")

  # The command may be a script, and most of clang may be in libLLVM.
  string(REGEX MATCH "InstalledDir: ([^\n]+)" unused "${version_output}")
  set(installed_dir "${CMAKE_MATCH_1}")
  file(REAL_PATH "${command}" identity)
  if(EXISTS "${installed_dir}/clang")
    set(driver "${installed_dir}/clang")
    file(REAL_PATH "${driver}" identity)
  else()
    set(driver "${command}")
  endif()
  _tiebreak_shared_libraries(libraries "${driver}")
  string(REGEX MATCHALL "Configuration file: [^\n]+" configuration "${version_output}")
  list(TRANSFORM configuration REPLACE "^Configuration file: " "")
  set(parts "${command}" "${driver}" ${libraries} ${configuration})

  string(REGEX MATCH "^[0-9]+" major "${version}")
  set(kind clang)
  set(name clang-${major})
  tiebreak_inspected(
    id
    NAME "${given}"
    KEY "${given}"
    FIELDS kind name identity command parts installed_dir
           version banner version_command architectures
  )
  set(${out} "${id}" PARENT_SCOPE)
endfunction()

function(_tiebreak_shared_libraries out program)
  execute_process(COMMAND ldd "${program}" OUTPUT_VARIABLE listing ERROR_QUIET)
  string(REGEX MATCHALL "=> /[^\n]+ \\(0x[0-9a-f]+\\)" libraries "${listing}")
  list(TRANSFORM libraries REPLACE "^=> (.*) \\(0x.*" "\\1")
  set(${out} "${libraries}" PARENT_SCOPE)
endfunction()

# Sets OUT to the id of the toolkit's own compiler of this kind, nvcc or nvrtc, if it is usable.
function(tiebreak_find_toolkit_compiler out kind toolkit)
  tiebreak_load(toolkit ${toolkit})
  set(name ${kind})
  set(problem "")
  if(kind STREQUAL "nvcc")
    # By its real path: it finds the rest of the toolkit from there, in any layout.
    set(command "${toolkit_root}/bin/nvcc")
    set(parts "${command}" "${toolkit_root}/bin/nvcc.profile" "${toolkit_root}/nvvm/bin/cicc")
  else()
    set(library "${toolkit_links}/lib64/libnvrtc.so.${toolkit_major}")
    set(command "${PROJECT_BINARY_DIR}/bin/tiebreak-nvrtc" "${library}")
    set(parts "${library}" "${toolkit_links}/lib64/libnvrtc-builtins.so.${toolkit_release}")
  endif()

  set(version_command ${command} --version)
  tiebreak_ask_version(${version_command})
  if(NOT problem AND NOT version MATCHES "^${toolkit_release}\\.")
    set(problem "the toolkit mixes ${kind} ${version} with ptxas ${toolkit_release}")
  endif()
  tiebreak_ask(codes ${command} --list-gpu-code)
  tiebreak_architectures_in(architectures "${codes}")

  tiebreak_inspected(
    id
    NAME ${kind}-${toolkit_name}
    KEY "${kind} ${toolkit}"
    FIELDS kind name command version banner version_command architectures parts
  )
  set(${out} "${id}" PARENT_SCOPE)
endfunction()

# Crosses compilers, toolkits, standards, libraries and modes into variants.

# Sets OUT to the variants' names, which are also the ids of their records.
function(tiebreak_choose_variants out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TOOLKITS")
  _tiebreak_wanted_architectures(wanted)
  if("clang" IN_LIST TIEBREAK_COMPILERS)
    tiebreak_find_clangs(clangs)
  endif()

  set(variants "")
  foreach(kind IN LISTS TIEBREAK_COMPILERS)
    foreach(toolkit IN LISTS arg_TOOLKITS)
      if(kind STREQUAL "clang")
        set(compilers ${clangs})
        set(stdlibs ${TIEBREAK_STDLIBS})
      else()
        tiebreak_find_toolkit_compiler(compilers ${kind} ${toolkit})
        set(stdlibs libstdc++)
      endif()
      foreach(compiler IN LISTS compilers)
        foreach(standard IN LISTS TIEBREAK_STANDARDS)
          foreach(stdlib IN LISTS stdlibs)
            _tiebreak_variants_of_pair(of_pair ${compiler} ${toolkit} ${standard} ${stdlib} "${wanted}")
            list(APPEND variants ${of_pair})
          endforeach()
        endforeach()
      endforeach()
    endforeach()
  endforeach()

  get_property(unusable GLOBAL PROPERTY _tiebreak_unusable_text)
  if(NOT variants AND NOT unusable)
    get_property(names GLOBAL PROPERTY _tiebreak_left_out)
    message(FATAL_ERROR " TIEBREAK_VARIANTS: '${TIEBREAK_VARIANTS}' matches none of:${names}")
  elseif(NOT variants)
    message(FATAL_ERROR " No variant can be built:${unusable}")
  elseif(unusable AND TIEBREAK_REQUIRE_ALL)
    message(FATAL_ERROR " These are unusable, and TIEBREAK_REQUIRE_ALL is on:${unusable}")
  endif()
  list(SORT variants COMPARE NATURAL)
  set(${out} "${variants}" PARENT_SCOPE)
endfunction()

function(_tiebreak_wanted_architectures out)
  set(wanted ${CUDA_GPU_ARCH})
  if(NOT wanted)
    set(problem "")
    tiebreak_ask(capabilities nvidia-smi --query-gpu=compute_cap --format=csv,noheader)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" wanted "${capabilities}")
    list(TRANSFORM wanted REPLACE "([0-9]+)\\.([0-9])" "sm_\\1\\2")
  endif()
  if(NOT wanted)
    set(wanted sm_90)
  endif()
  list(REMOVE_DUPLICATES wanted)
  set(${out} "${wanted}" PARENT_SCOPE)
endfunction()

# Sets OUT to the variants, one for each mode, of a compiler on a toolkit.
function(
  _tiebreak_variants_of_pair
  out
  compiler
  toolkit
  standard
  stdlib
  wanted_architectures
)
  set(${out} "" PARENT_SCOPE)
  tiebreak_load(compiler ${compiler})
  tiebreak_load(toolkit ${toolkit})
  set(pair ${compiler_name}-${toolkit_name})
  set(suffix "")
  if(NOT standard STREQUAL "17")
    string(APPEND suffix -c++${standard})
  endif()
  if(NOT stdlib STREQUAL "libstdc++")
    string(APPEND suffix -${stdlib})
  endif()

  set(architectures "")
  foreach(architecture IN LISTS wanted_architectures)
    string(REGEX REPLACE "[af]$" "" base ${architecture})
    if(base IN_LIST compiler_architectures AND base IN_LIST toolkit_architectures)
      list(APPEND architectures ${architecture})
    endif()
  endforeach()

  set(family NVIDIA)
  set(host_libraries "")
  if(compiler_kind STREQUAL "clang")
    set(family CLANG)
    _tiebreak_static_stdlib(host_libraries ${compiler} ${stdlib})
  endif()

  set(variants "")
  foreach(mode IN LISTS TIEBREAK_MODES)
    set(name ${pair}-${mode}${suffix})
    if(NOT TIEBREAK_VARIANTS STREQUAL "" AND NOT name MATCHES "${TIEBREAK_VARIANTS}")
      set_property(GLOBAL APPEND_STRING PROPERTY _tiebreak_left_out "\n  ${name}")
      continue()
    endif()
    _tiebreak_variant_flags(flags ${compiler_kind} ${family} ${mode} ${standard} ${stdlib})
    tiebreak_store(
      ${name}
      FIELDS compiler toolkit family mode standard stdlib architectures flags host_libraries
    )
    list(APPEND variants ${name})
  endforeach()
  if(NOT variants)
    return()
  endif()

  if(architectures)
    list(GET variants 0 first)
    tiebreak_probe(reason ${first})
  else()
    _tiebreak_no_architecture(reason ${compiler} ${toolkit} "${wanted_architectures}")
  endif()
  if(NOT reason STREQUAL "")
    tiebreak_unusable(${pair}${suffix} "${reason}")
    return()
  endif()
  list(JOIN architectures " " architectures)
  foreach(name IN LISTS variants)
    message(STATUS "Variant ${name}: ${compiler_kind} ${compiler_version} for ${architectures}")
  endforeach()
  set(${out} "${variants}" PARENT_SCOPE)
endfunction()

function(
  _tiebreak_variant_flags
  out
  kind
  family
  mode
  standard
  stdlib
)
  string(TOUPPER "TIEBREAK_MODE_${mode}" macro)
  string(REPLACE "-" "_" macro ${macro})
  set(flags -std=c++${standard} ${_tiebreak_${family}_${mode}} -D${macro})
  if(kind STREQUAL "nvrtc")
    # Otherwise it takes a generic lambda for host code, even inside a device function.
    list(APPEND flags -default-device)
  endif()
  if(stdlib STREQUAL "libc++")
    # The toolkit's headers refuse libc++ on x86 unless told otherwise.
    list(APPEND flags -stdlib=libc++ -D_ALLOW_UNSUPPORTED_LIBCPP)
  endif()
  string(TOUPPER "TIEBREAK_${kind}_FLAGS" option)
  separate_arguments(from_user UNIX_COMMAND "${${option}}")
  set(${out} ${flags} ${from_user} PARENT_SCOPE)
endfunction()

# The host compiler links, but clang may have compiled against a C++ library of its own. Linked
# statically, that costs nothing where it is not used, and need not travel in the archive.
function(_tiebreak_static_stdlib out compiler stdlib)
  tiebreak_load(clang ${compiler})
  set(archives libstdc++.a)
  set(libraries "")
  if(stdlib STREQUAL "libc++")
    set(archives libc++.a libc++abi.a)
  endif()
  foreach(archive IN LISTS archives)
    set(problem "")
    tiebreak_ask(path "${clang_command}" -print-file-name=${archive})
    string(STRIP "${path}" path)
    if(NOT IS_ABSOLUTE "${path}")
      set(path "${clang_installed_dir}/../lib/${archive}")
    endif()
    if(EXISTS "${path}")
      list(APPEND libraries "${path}")
    else()
      string(REGEX REPLACE "^lib(.*)\\.a$" "-l\\1" shared ${archive})
      list(APPEND libraries ${shared})
    endif()
  endforeach()
  set(${out} "${libraries}" PARENT_SCOPE)
endfunction()

function(_tiebreak_no_architecture out compiler toolkit wanted)
  tiebreak_load(compiler ${compiler})
  tiebreak_load(toolkit ${toolkit})
  set(shared "")
  foreach(architecture IN LISTS compiler_architectures)
    if(architecture IN_LIST toolkit_architectures)
      string(APPEND shared " ${architecture}")
    endif()
  endforeach()
  list(JOIN wanted " or " wanted)
  set(${out} "it cannot compile for ${wanted} (CUDA_GPU_ARCH), only for:${shared}" PARENT_SCOPE)
endfunction()

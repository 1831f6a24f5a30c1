# Tries a compiler on a toolkit, with the very commands that will build its tests.

# Sets OUT to why the variant cannot work, or to nothing. The answer holds for every mode.
function(tiebreak_probe out variant)
  tiebreak_load(variant ${variant})
  tiebreak_load(compiler ${variant_compiler})
  set(${out} "" PARENT_SCOPE)

  # Once it has worked in this tree it is not asked again. Should it break, its tests fail with
  # the cause; listing it as unusable would leave the run green.
  string(MD5 pair "${variant_compiler} ${variant_toolkit} ${variant_standard} ${variant_stdlib}")
  if(_tiebreak.worked.${pair})
    return()
  endif()

  # NVRTC's host program is for the kernels of a real test.
  set(kind run)
  if(compiler_kind STREQUAL "nvrtc")
    set(kind compile)
  endif()
  tiebreak_recipe(recipe ${variant} ${kind})
  set(directory "${PROJECT_BINARY_DIR}/probes/${variant}")
  file(WRITE "${directory}/recipe.json" "${recipe}")
  execute_process(
    COMMAND
      ${TIEBREAK_BUILD_STEP} probe "${directory}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe.cu"
    WORKING_DIRECTORY "${TIEBREAK_PYTHON_DIR}"
    OUTPUT_VARIABLE reason
    OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY
  )
  if(reason STREQUAL "")
    set(_tiebreak.worked.${pair} TRUE CACHE INTERNAL "")
  endif()
  set(${out} "${reason}" PARENT_SCOPE)
endfunction()

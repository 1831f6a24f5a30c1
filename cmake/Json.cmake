# Writes JSON. string(JSON SET) cannot quote a string, and parses its whole document on every call.

function(tiebreak_json_string out text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REGEX REPLACE "[\t\r\n]" " " text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

function(tiebreak_json_list out)
  set(json "")
  if(NOT "${ARGN}" STREQUAL "")
    tiebreak_json_string(json "${ARGN}")
    string(REPLACE ";" "\", \"" json "${json}")
  endif()
  set(${out} "[${json}]" PARENT_SCOPE)
endfunction()

# Adds one more element or member to the comma-separated text in the variable _into.
function(tiebreak_json_add _into _json)
  if("${${_into}}" STREQUAL "")
    set(${_into} "${_json}" PARENT_SCOPE)
  else()
    set(${_into} "${${_into}},\n${_json}" PARENT_SCOPE)
  endif()
endfunction()

# An object whose members are the caller's variables, less PREFIX in their names. Those under RAW
# hold JSON already, and those under ARRAYS and OBJECTS what tiebreak_json_add() collected.
function(tiebreak_json_object _out)
  cmake_parse_arguments(PARSE_ARGV 1 _arg "" "PREFIX" "STRINGS;LISTS;RAW;ARRAYS;OBJECTS")
  set(_members "")
  foreach(
    _key
    IN
    LISTS _arg_STRINGS _arg_LISTS _arg_RAW _arg_ARRAYS _arg_OBJECTS
  )
    set(_value "${${_arg_PREFIX}${_key}}")
    if(_key IN_LIST _arg_STRINGS)
      tiebreak_json_string(_value "${_value}")
    elseif(_key IN_LIST _arg_LISTS)
      tiebreak_json_list(_value ${_value})
    elseif(_key IN_LIST _arg_ARRAYS)
      set(_value "[${_value}]")
    elseif(_key IN_LIST _arg_OBJECTS)
      set(_value "{${_value}}")
    endif()
    tiebreak_json_add(_members "\"${_key}\": ${_value}")
  endforeach()
  set(${_out} "{${_members}}" PARENT_SCOPE)
endfunction()

# CMake has no structures. The steps hand each other the ids of records, which hold named fields.

# Stores the caller's variables FIELDS under ID. A LASTING record outlives this configure run.
function(tiebreak_store _id)
  cmake_parse_arguments(PARSE_ARGV 1 _arg "LASTING" "" "FIELDS")
  set(_fields ${_arg_FIELDS})
  foreach(_field _fields ${_fields})
    if(_arg_LASTING)
      set("_tiebreak.${_id}.${_field}" "${${_field}}" CACHE INTERNAL "")
    else()
      set_property(GLOBAL PROPERTY "_tiebreak.${_id}.${_field}" "${${_field}}")
    endif()
  endforeach()
endfunction()

# Sets PREFIX_FIELD for each field of the record, and PREFIX_FOUND.
function(tiebreak_load prefix id)
  _tiebreak_field(fields "${id}" _fields)
  foreach(field IN LISTS fields)
    _tiebreak_field(value "${id}" ${field})
    set(${prefix}_${field} "${value}" PARENT_SCOPE)
  endforeach()
  string(COMPARE NOTEQUAL "${fields}" "" found)
  set(${prefix}_FOUND ${found} PARENT_SCOPE)
endfunction()

function(_tiebreak_field out id field)
  set(key "_tiebreak.${id}.${field}")
  get_property(value GLOBAL PROPERTY "${key}")
  # A field is in one of the two places, and empty in the other.
  set(${out} "${value}$CACHE{${key}}" PARENT_SCOPE)
endfunction()

# Defines rumbo::rumbo, which is shared, and rumbo::static. The caller has set the files' names.
function(rumbo_add_targets headers archives shared)
  add_library(rumbo::rumbo SHARED IMPORTED ${ARGN})
  set_target_properties(rumbo::rumbo PROPERTIES
    IMPORTED_LOCATION "${shared}/${rumbo_shared}" INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  if(rumbo_import)
    set_target_properties(rumbo::rumbo PROPERTIES IMPORTED_IMPLIB "${archives}/${rumbo_import}")
  endif()

  add_library(rumbo::static STATIC IMPORTED ${ARGN})
  set_target_properties(rumbo::static PROPERTIES
    IMPORTED_LOCATION "${archives}/${rumbo_static}" INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES "${rumbo_system_libraries}")
endfunction()

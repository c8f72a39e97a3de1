cmake_minimum_required(VERSION 3.19)

get_filename_component(workspace "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(STRINGS "${workspace}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(rumbo VERSION ${version} DESCRIPTION "How things move in a 2D game" LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "For another platform, run `cargo build --release -p rumbo-c --target TARGET`.")
endif()
find_program(RUMBO_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
find_program(RUMBO_RUSTC rustc HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(RUMBO_CARGO_FLAGS --package=rumbo-c CACHE STRING "What `cargo build` is asked for")
set(RUMBO_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

# Anything but Debug is optimised, and that includes no build type at all.
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  set(profile dev)
  set(rumbo_libraries "${RUMBO_CARGO_TARGET_DIR}/debug")
else()
  set(profile release)
  set(rumbo_libraries "${RUMBO_CARGO_TARGET_DIR}/release")
endif()

# The system libraries that Rust's standard library needs, which rustc lists for an empty crate.
file(WRITE "${PROJECT_BINARY_DIR}/empty.rs" "")
execute_process(
  COMMAND "${RUMBO_RUSTC}" --crate-type=staticlib --print=native-static-libs --color=never
          empty.rs -o empty.a
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" ERROR_VARIABLE notes COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${PROJECT_BINARY_DIR}/empty.a")
string(REGEX MATCH "native-static-libs: ([^\r\n]*)" notes "${notes}")
string(REPLACE " " ";" rumbo_system_libraries "${CMAKE_MATCH_1}")
# The compiler adds its own runtime, and in a fully static program that is another one.
list(FILTER rumbo_system_libraries EXCLUDE REGEX "^(-lgcc_s|-lc|/defaultlib:.*)$")

set(rumbo_static "${CMAKE_STATIC_LIBRARY_PREFIX}rumbo_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  set(rumbo_shared rumbo_c.dll)
  set(rumbo_import "${CMAKE_IMPORT_LIBRARY_PREFIX}rumbo_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(shared_destination "${CMAKE_INSTALL_BINDIR}")
else()
  set(rumbo_shared "librumbo_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(shared_destination "${CMAKE_INSTALL_LIBDIR}")
  set(rpath [[-Wl,-rpath,${libdir}]])
endif()

set(built ${rumbo_shared} ${rumbo_static} ${rumbo_import})
list(TRANSFORM built PREPEND "${rumbo_libraries}/")
add_custom_target(rumbo_cargo ALL
  COMMAND "${RUMBO_CARGO}" build --locked --profile ${profile} ${RUMBO_CARGO_FLAGS}
          --target-dir "${RUMBO_CARGO_TARGET_DIR}"
  BYPRODUCTS ${built} WORKING_DIRECTORY "${workspace}" USES_TERMINAL VERBATIM)

# The same targets as an installed package has, for add_subdirectory and FetchContent.
include(cmake/rumbo-targets.cmake)
rumbo_add_targets("${PROJECT_SOURCE_DIR}/include" "${rumbo_libraries}" "${rumbo_libraries}" GLOBAL)
add_dependencies(rumbo::rumbo rumbo_cargo)
add_dependencies(rumbo::static rumbo_cargo)

# Both package files find the rest from their own place, so the prefix may be chosen or moved later.
set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/rumbo")
configure_package_config_file(cmake/rumbo-config.cmake.in rumbo-config.cmake
  INSTALL_DESTINATION "${package_destination}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_destination)
write_basic_package_version_file(rumbo-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN rumbo_system_libraries " " private_libraries)
configure_file(cmake/rumbo.pc.in rumbo.pc @ONLY)

list(POP_FRONT built shared)
install(PROGRAMS "${shared}" DESTINATION "${shared_destination}")
install(FILES ${built} TYPE LIB)
install(FILES include/rumbo.h include/rumbo.hpp TYPE INCLUDE)
install(FILES "${workspace}/LICENSE-APACHE" "${workspace}/LICENSE-MIT" TYPE DOC)
install(FILES "${PROJECT_BINARY_DIR}/rumbo.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmake/rumbo-targets.cmake "${PROJECT_BINARY_DIR}/rumbo-config.cmake"
  "${PROJECT_BINARY_DIR}/rumbo-config-version.cmake" DESTINATION "${package_destination}")

cmake_minimum_required(VERSION 3.22)
project(tilebout VERSION 0.2.0 LANGUAGES CXX DESCRIPTION "Head-to-head 2048")

option(TILEBOUT_PROGRAMS "Build the server and the client, not the engine alone" ${PROJECT_IS_TOP_LEVEL})
option(TILEBOUT_TESTS "Build the tests, where GoogleTest and RapidCheck are installed" ${PROJECT_IS_TOP_LEVEL})
option(TILEBOUT_PYTHON "Build the Python package, which is otherwise built only for its tests" OFF)
option(TILEBOUT_FUZZ "Build the fuzzers in place of the tests; needs Clang" OFF)
option(TILEBOUT_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)

find_package(OpenSSL 3 REQUIRED)
add_subdirectory(engine)

# Python cannot load a module that was built with a sanitizer.
if(TILEBOUT_PYTHON OR (TILEBOUT_PROGRAMS AND TILEBOUT_TESTS
                       AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize"))
  add_subdirectory(client/python)
endif()

if(TILEBOUT_PROGRAMS)
  include(cmake/dependencies.cmake)
  add_subdirectory(proto)
  add_subdirectory(server)
  add_subdirectory(client)

  if(TILEBOUT_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

# An outside project, which package_test.cpp builds in both of the ways that docs/engine.md shows.
cmake_minimum_required(VERSION 3.22)
project(outsider LANGUAGES CXX)

if(TILEBOUT_GIT)
  include(FetchContent)
  FetchContent_Declare(tilebout GIT_REPOSITORY ${TILEBOUT_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(tilebout)
else()
  find_package(tilebout REQUIRED COMPONENTS engine)
  add_subdirectory(../../client/examples/cpp example)
endif()

add_executable(uses_engine uses_engine.cpp)
target_link_libraries(uses_engine PRIVATE tilebout::engine)

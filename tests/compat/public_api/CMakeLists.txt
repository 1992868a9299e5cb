# An outside project written for 0.1.0, which uses all that its headers declare. It must go on
# building unchanged. library_test.cpp builds it.
cmake_minimum_required(VERSION 3.22)
project(written_for_the_release LANGUAGES CXX)

find_package(tilebout 0.1 REQUIRED COMPONENTS engine client)

add_executable(on_the_engine engine.cpp)
target_link_libraries(on_the_engine PRIVATE tilebout::engine tilebout::bots)

add_executable(on_the_client client.cpp)
target_link_libraries(on_the_client PRIVATE tilebout::client)

if(EXAMPLE)
  add_subdirectory(${EXAMPLE} example)
endif()

# find_package(tilebout) gives tilebout::engine and tilebout::bots. With COMPONENTS client it also
# gives tilebout::client, which needs Protocol Buffers and fmt.

include(CMakeFindDependencyMacro)
find_dependency(OpenSSL 3)
include(${CMAKE_CURRENT_LIST_DIR}/tilebout-engine.cmake)

foreach(component IN LISTS tilebout_FIND_COMPONENTS)
  if(component STREQUAL "client" AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/tilebout-client.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/find-protobuf.cmake)
    find_dependency(fmt)
    find_dependency(Threads)
    include(${CMAKE_CURRENT_LIST_DIR}/tilebout-client.cmake)
  elseif(NOT component STREQUAL "engine")
    set(tilebout_FOUND FALSE)
    set(tilebout_NOT_FOUND_MESSAGE "This installation of tilebout has no component ${component}")
  endif()
endforeach()

# From version 22 on, protobuf needs Abseil, which only protobuf's own package file knows. Debian's
# 3.21 has no such file, and is found by CMake's module.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND OR Protobuf_VERSION VERSION_LESS 3.21)
  find_package(Protobuf 3.21 MODULE REQUIRED)
endif()

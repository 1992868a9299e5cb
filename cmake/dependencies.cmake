# What the programs need beyond the engine. scripts/packages.sh names the packages.

set(oldest_GNU 12)
set(oldest_Clang 14)
set(oldest_compiler ${oldest_${CMAKE_CXX_COMPILER_ID}})
if(oldest_compiler AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_compiler)
  message(FATAL_ERROR "Tilebout needs g++ ${oldest_GNU} or Clang ${oldest_Clang}, or later, and "
    "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and "
    "remove ${PROJECT_BINARY_DIR}.")
endif()

find_package(Boost 1.81 CONFIG QUIET COMPONENTS url)
if(NOT TARGET Boost::url)
  message(FATAL_ERROR "Tilebout needs Boost 1.81 or later with its URL library, and found none. "
    "scripts/play installs it where apt has it. Elsewhere, set Boost_ROOT to a Boost of your own.")
endif()

find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
include(${CMAKE_CURRENT_LIST_DIR}/package/find-protobuf.cmake)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)
pkg_check_modules(libnats REQUIRED IMPORTED_TARGET libnats>=3.4)
pkg_check_modules(libqrencode REQUIRED IMPORTED_TARGET libqrencode)

set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)

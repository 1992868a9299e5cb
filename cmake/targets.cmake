# How every target of ours is compiled and linked.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_EXTENSIONS OFF)

  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With paths relative to the checkout, a second checkout finds the first one's objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
  endif()

  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold TILEBOUT_HAS_MOLD)
  if(TILEBOUT_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
endif()

function(tilebout_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers $<$<BOOL:${TILEBOUT_WERROR}>:-Werror>)
endfunction()

# For code that only ever waits for a person or a socket. It compiles much faster.
function(tilebout_optimise_lightly)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    foreach(target IN LISTS ARGN)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
    endforeach()
  endif()
endfunction()

# tilebout_library(NAME SOURCES... [PUBLIC LIBRARIES...] [PRIVATE LIBRARIES...]) makes tilebout::NAME.
function(tilebout_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  add_library(tilebout_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(tilebout::${name} ALIAS tilebout_${name})
  target_include_directories(tilebout_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(tilebout_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tilebout_compile_options(tilebout_${name})
endfunction()

# tilebout_program(NAME SOURCES... [PRIVATE LIBRARIES...]) makes bin/NAME.
function(tilebout_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRIVATE")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_PRIVATE})
  target_compile_definitions(${name} PRIVATE TILEBOUT_VERSION="${PROJECT_VERSION}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  tilebout_compile_options(${name})
endfunction()

tilebout_library(engine
  batch.cpp board.cpp chance.cpp direction.cpp lookahead.cpp match.cpp odds.cpp position.cpp
  recording.cpp replay.cpp rules.cpp run.cpp
  slide.cpp solo.cpp spawn.cpp modes/definition.cpp modes/referee.cpp modes/wording.cpp
  modes/battle.cpp modes/duel.cpp modes/race.cpp lanes/kernel.cpp
  PRIVATE OpenSSL::Crypto)

# Only these files may use more than every x86-64 has. They are optimised in every build, so that
# they inline all that they call.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(sets ssse3 avx2 avx512)
  set(flags -mssse3 -mavx2 -mavx512bw)
  foreach(set flag IN ZIP_LISTS sets flags)
    target_sources(tilebout_engine PRIVATE lanes/${set}.cpp)
    set_source_files_properties(lanes/${set}.cpp PROPERTIES
      COMPILE_OPTIONS "${flag};-O3" SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  target_compile_definitions(tilebout_engine PRIVATE TILEBOUT_X86_KERNELS)
endif()

add_subdirectory(bots)
add_subdirectory(review)

# So that a shared library can hold them, as the Python module does. The second option lets the
# compiler go on inlining one function into another.
foreach(library tilebout_engine tilebout_bots)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${library} PRIVATE -fno-semantic-interposition)
endforeach()

# The sanitizers' builds are otherwise not optimised, and tests play millions of moves.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0.*-fsanitize")
  target_compile_options(tilebout_engine PRIVATE -O2)
  target_compile_options(tilebout_bots PRIVATE -O2)
  target_compile_options(tilebout_review PRIVATE -O2)
endif()

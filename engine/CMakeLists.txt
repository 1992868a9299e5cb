tilebout_library(engine
  batch.cpp board.cpp chance.cpp direction.cpp lookahead.cpp match.cpp odds.cpp position.cpp
  recording.cpp replay.cpp rules.cpp run.cpp
  slide.cpp solo.cpp spawn.cpp modes/definition.cpp modes/referee.cpp modes/wording.cpp
  modes/battle.cpp modes/duel.cpp modes/race.cpp
  PRIVATE OpenSSL::Crypto)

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

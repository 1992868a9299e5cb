tilebout_library(engine
  board.cpp chance.cpp direction.cpp match.cpp position.cpp recording.cpp replay.cpp rules.cpp run.cpp
  slide.cpp solo.cpp spawn.cpp modes/definition.cpp modes/referee.cpp modes/wording.cpp
  modes/battle.cpp modes/duel.cpp modes/race.cpp
  PRIVATE OpenSSL::Crypto)

add_subdirectory(bots)
add_subdirectory(review)

# The sanitizers' builds are otherwise not optimised, and tests play millions of moves.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0.*-fsanitize")
  target_compile_options(tilebout_engine PRIVATE -O2)
  target_compile_options(tilebout_bots PRIVATE -O2)
  target_compile_options(tilebout_review PRIVATE -O2)
endif()

tilebout_library(engine
  board.cpp chance.cpp direction.cpp match.cpp position.cpp replay.cpp rules.cpp slide.cpp solo.cpp
  spawn.cpp modes/battle.cpp modes/duel.cpp modes/race.cpp modes/referee.cpp
  PRIVATE OpenSSL::Crypto)

add_subdirectory(bots)

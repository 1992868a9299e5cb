tilebout_library(client_arena
  contest.cpp entrants.cpp games.cpp sheet.cpp solo_run.cpp standings.cpp statistics.cpp
  test_opponents.cpp
  PUBLIC tilebout::client_bot tilebout::review
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

tilebout_library(client_arena
  contest.cpp csv_rows.cpp entrants.cpp games.cpp mistakes.cpp replay_folder.cpp replay_messages.cpp
  roster.cpp roster_columns.cpp sheet.cpp solo_run.cpp standings.cpp statistics.cpp
  test_opponents.cpp
  PUBLIC tilebout::client_bot tilebout::client_review
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

tilebout_library(client_commands arena.cpp commands.cpp slide.cpp tournament_hosting.cpp
  tournament_results.cpp
  account.cpp account_export.cpp any_replay.cpp leaderboard.cpp question.cpp records.cpp replays.cpp review.cpp solo.cpp
  PUBLIC tilebout::client_arena tilebout::client_load
  PRIVATE tilebout::client_console tilebout::review_proto fmt::fmt nlohmann_json::nlohmann_json)

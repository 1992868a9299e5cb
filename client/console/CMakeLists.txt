tilebout_library(client_console
  board_view.cpp canvas.cpp key_limit.cpp live_view.cpp lobby_screen.cpp lobby_view.cpp
  match_controls.cpp match_view.cpp personal_bests.cpp play_screen.cpp replay_screen.cpp
  rules_view.cpp screen.cpp solo_screen.cpp stones_view.cpp terminal.cpp text_rows.cpp
  tournament_screen.cpp tournament_view.cpp watch_screen.cpp
  ghost.cpp recording_screen.cpp replay_controls.cpp run_checks.cpp run_screen.cpp saved_game.cpp
  solo_keeper.cpp solo_view.cpp
  lobby_challenges.cpp lobby_crowd.cpp lobby_input.cpp lobby_terms.cpp lobby_wait.cpp
  review_after_game.cpp review_panel.cpp
  PUBLIC tilebout::client_review
  PRIVATE ${CURSES_LIBRARIES} fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(tilebout_client_console SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})

# Its macros would leak into the files after it.
set_source_files_properties(terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tilebout_library(client_bot bot.cpp bot_player.cpp child.cpp
  level_5_trainee.cpp level_6_trainee.cpp match_reports.cpp
  pairing_reports.cpp program.cpp program_lines.cpp question.cpp runner.cpp shell.cpp
  solo_player.cpp time_attacker.cpp tournament_runner.cpp training.cpp
  PUBLIC tilebout::client tilebout::bots
  PRIVATE fmt::fmt Threads::Threads)

tilebout_library(client_bot bot.cpp child.cpp match_reports.cpp program.cpp runner.cpp
  training.cpp
  PUBLIC tilebout::client tilebout::bots
  PRIVATE fmt::fmt Threads::Threads)

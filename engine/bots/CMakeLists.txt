tilebout_library(bots
  heuristic.cpp learning.cpp network.cpp reloading.cpp search.cpp strategy.cpp table.cpp
  weights_file.cpp
  PUBLIC tilebout::engine)

find_library(TILEBOUT_ZSTD zstd REQUIRED)

tilebout_library(bots
  heuristic.cpp learning.cpp network.cpp pages.cpp reloading.cpp search.cpp strategy.cpp
  weights_file.cpp
  master/packed_weights.cpp
  PUBLIC tilebout::engine
  PRIVATE ${TILEBOUT_ZSTD})

tilebout_library(bots
  heuristic.cpp learning.cpp network.cpp search.cpp strategy.cpp table.cpp weights_file.cpp
  PUBLIC tilebout::engine)

# Also under the sanitizers, whose builds are otherwise not optimised: a search would take seconds.
target_compile_options(tilebout_bots PRIVATE $<$<CONFIG:Release>:-O2>)

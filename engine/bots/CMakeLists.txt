tilebout_library(bots heuristic.cpp search.cpp strategy.cpp PUBLIC tilebout::engine)

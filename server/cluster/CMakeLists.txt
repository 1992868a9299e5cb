tilebout_library(server_cluster
  exchange.cpp lease.cpp letters.cpp lobby_agent.cpp node.cpp placements.cpp porter.cpp
  release.cpp room_agent.cpp usher.cpp
  PUBLIC tilebout::server_core
  PRIVATE spdlog::spdlog)

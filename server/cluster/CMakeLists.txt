tilebout_library(server_cluster
  lease.cpp lobby_client.cpp lobby_host.cpp node.cpp node_messages.cpp peers.cpp placements.cpp
  room_client.cpp room_host.cpp
  PUBLIC tilebout::server_lobby
  PRIVATE spdlog::spdlog)

tilebout_library(client_load
  checked_boards.cpp connection.cpp crowd.cpp follower.cpp guests.cpp latencies.cpp load.cpp
  report.cpp trace.cpp web_socket_client.cpp
  PUBLIC tilebout::client
  PRIVATE OpenSSL::SSL fmt::fmt nlohmann_json::nlohmann_json)

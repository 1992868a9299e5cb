tilebout_library(server_net
  api.cpp bot_pool.cpp event_loop.cpp gateway.cpp http_connection.cpp listener.cpp origins.cpp outbox.cpp
  prometheus_metrics.cpp route.cpp site.cpp tls.cpp transport.cpp web_socket.cpp
  PUBLIC tilebout::server_core
  PRIVATE Boost::headers OpenSSL::SSL PkgConfig::prometheus spdlog::spdlog Threads::Threads)

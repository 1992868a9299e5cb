tilebout_library(server_bus nats_bus.cpp nats_call.cpp nats_settings.cpp
  PUBLIC tilebout::server_cluster
  PRIVATE PkgConfig::libnats spdlog::spdlog Threads::Threads)

add_subdirectory(core)
add_subdirectory(net)
add_subdirectory(store)

tilebout_program(tilebout-server logging.cpp main.cpp option_sources.cpp options.cpp
  PRIVATE tilebout::server_net tilebout::server_store CLI11::CLI11 spdlog::spdlog
          nlohmann_json::nlohmann_json)
tilebout_optimise_lightly(tilebout-server)

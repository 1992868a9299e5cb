tilebout_library(client_commands commands.cpp slide.cpp
  PUBLIC tilebout::client tilebout::bots tilebout::client_load
  PRIVATE tilebout::client_bot tilebout::client_console fmt::fmt nlohmann_json::nlohmann_json)

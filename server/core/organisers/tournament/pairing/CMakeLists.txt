# LEMON's headers compile as C++17 and not as C++20. Nothing is needed from its library.
tilebout_library(server_matching matching.cpp)
set_target_properties(tilebout_server_matching PROPERTIES COMPILE_FEATURES "" CXX_STANDARD 17)
target_compile_definitions(tilebout_server_matching PRIVATE LEMON_ONLY_TEMPLATES)
target_include_directories(tilebout_server_matching SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})

tilebout_library(server_pairing
  arena.cpp knockout.cpp later_rounds.cpp ranked_matchings.cpp round_robin.cpp swiss.cpp
  swiss_field.cpp
  PRIVATE tilebout::server_matching)

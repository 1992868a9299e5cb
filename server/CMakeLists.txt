add_subdirectory(bus)
add_subdirectory(core)
add_subdirectory(cluster)
add_subdirectory(net)
add_subdirectory(review)
add_subdirectory(store)
add_subdirectory(threads)

tilebout_program(tilebout-server
  check_command.cpp house_weights.cpp prune_command.cpp
  commands.cpp config_file.cpp logging.cpp main.cpp option_sources.cpp options.cpp
  blocked_words.cpp moderation.cpp server.cpp signals.cpp watchdog.cpp
  PRIVATE tilebout::server_bus tilebout::server_net tilebout::server_store CLI11::CLI11
          OpenSSL::Crypto spdlog::spdlog nlohmann_json::nlohmann_json)

# A sanitizer brings its own allocator.
pkg_check_modules(jemalloc IMPORTED_TARGET jemalloc)
if(jemalloc_FOUND AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  target_link_libraries(tilebout-server PRIVATE -Wl,--no-as-needed PkgConfig::jemalloc)
endif()

tilebout_optimise_lightly(tilebout-server)

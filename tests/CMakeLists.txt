tilebout_library(fake_server support/fake_server.cpp support/memory_store.cpp
  support/memory_accounts.cpp support/memory_runs.cpp support/memory_tournaments.cpp
  PUBLIC tilebout::server_cluster)

if(TILEBOUT_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

add_subdirectory(bench)

# Playing must not need them. scripts/test fails if this leaves it with no tests.
find_package(GTest CONFIG QUIET)
find_package(rapidcheck CONFIG QUIET)
if(NOT TARGET GTest::gmock_main OR NOT rapidcheck_FOUND)
  message(STATUS "The tests are left out: GoogleTest, GoogleMock or RapidCheck is missing")
  return()
endif()
include(GoogleTest)

# tilebout_tests(NAME SOURCES... PRIVATE LIBRARIES...) makes a program whose tests have the label NAME,
# and any properties in NAME_properties.
function(tilebout_tests name)
  tilebout_program(${name}_tests ${ARGN} GTest::gmock_main)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # Optimising tests takes far longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${name} ${${name}_properties})
endfunction()

tilebout_library(every_row engine/every_row.cpp PRIVATE tilebout::engine)
target_compile_options(tilebout_every_row PRIVATE -O2)
tilebout_tests(engine
  engine/board_test.cpp engine/bots_test.cpp engine/grid4_test.cpp engine/match_test.cpp
  engine/modes_test.cpp engine/replay_test.cpp engine/slide_test.cpp engine/solo_test.cpp
  engine/volleys_test.cpp engine/rectangle_test.cpp engine/run_test.cpp
  engine/batch_test.cpp engine/lanes_test.cpp engine/lookahead_test.cpp
  PRIVATE tilebout::bots tilebout::every_row rapidcheck)

tilebout_tests(master
  engine/master_test.cpp engine/master_battle_test.cpp engine/master_duel_test.cpp
  PRIVATE tilebout::bots)

tilebout_tests(review engine/review_test.cpp engine/verdict_test.cpp PRIVATE tilebout::review_proto)

tilebout_tests(pairing
  pairing/arena_test.cpp pairing/knockout_test.cpp pairing/round_robin_test.cpp
  pairing/swiss_brute_force_test.cpp pairing/swiss_test.cpp
  PRIVATE tilebout::server_pairing)

tilebout_library(programs end_to_end/process.cpp end_to_end/services.cpp end_to_end/socket.cpp
  PUBLIC tilebout::client tilebout::places GTest::gmock)
target_compile_options(tilebout_programs PRIVATE -O0)

tilebout_tests(server
  server/bad_rows_test.cpp server/cluster_test.cpp server/durability_test.cpp
  server/peers_test.cpp server/long_match_test.cpp server/neighbours_test.cpp
  server/registration_test.cpp server/release_test.cpp server/sharing_test.cpp
  server/failover_test.cpp server/lobby_move_test.cpp server/lobby_test.cpp
  server/nats_settings_test.cpp server/net_test.cpp server/rating_test.cpp server/room_test.cpp
  server/session_test.cpp server/sqlite_test.cpp server/store_test.cpp
  server/store_journal_test.cpp server/store_listing_test.cpp server/node_registry_test.cpp
  server/postgres_test.cpp server/store_tournament_test.cpp
  server/invitation_test.cpp server/rules_version_test.cpp server/series_test.cpp
  server/status_test.cpp server/nats_bus_test.cpp
  server/packed_log_test.cpp server/packing_test.cpp server/pruning_test.cpp
  server/records_test.cpp server/run_test.cpp server/store_run_test.cpp
  server/queue_test.cpp server/named_challenge_test.cpp server/background_test.cpp
  server/opening_mark_test.cpp server/review_queue_test.cpp server/store_review_test.cpp
  server/house_ladder_test.cpp server/io_thread_test.cpp server/event_loop_test.cpp
  server/moderation_test.cpp server/store_accounts_test.cpp
  PRIVATE tilebout::fake_server tilebout::programs tilebout::server_bus tilebout::server_net
          tilebout::server_store spdlog::spdlog)

tilebout_tests(tournament
  tournament/attendance_test.cpp tournament/formats_test.cpp tournament/host_test.cpp
  tournament/limits_test.cpp tournament/survival_test.cpp tournament/time_attack_test.cpp
  PRIVATE tilebout::fake_server tilebout::client tilebout::server_net spdlog::spdlog)

tilebout_library(simulation simulation/bystanders.cpp simulation/damage.cpp simulation/simulation.cpp
  simulation/run_witness.cpp simulation/runner.cpp
  simulation/tournament_crowd.cpp simulation/tournament_witness.cpp simulation/witness.cpp
  PRIVATE tilebout::fake_server tilebout::client spdlog::spdlog)
set(simulation_properties PROCESSORS 2)  # These never wait, so each needs a core to itself.
tilebout_tests(simulation simulation/simulation_test.cpp PRIVATE tilebout::simulation)

tilebout_tests(client
  client/arena_test.cpp client/canvas_test.cpp client/console_test.cpp client/core_test.cpp
  client/load_test.cpp client/registration_test.cpp client/status_test.cpp
  client/lobby_view_test.cpp client/playing_test.cpp client/web_socket_client_test.cpp
  client/queue_requests_test.cpp
  client/tournament_requests_test.cpp client/tournament_view_test.cpp
  layering_test.cpp proto/hot_test.cpp proto/text_test.cpp proto/wire_test.cpp
  proto/run_files_test.cpp client/run_client_test.cpp client/solo_screens_test.cpp
  client/review_test.cpp client/program_lines_test.cpp client/roster_test.cpp
  PRIVATE tilebout::client_arena tilebout::client_console tilebout::client_load fmt::fmt
          nlohmann_json::nlohmann_json)

tilebout_tests(end_to_end
  end_to_end/authors_test.cpp end_to_end/cluster_test.cpp end_to_end/commands_test.cpp
  end_to_end/console_test.cpp end_to_end/fixture.cpp end_to_end/limits_test.cpp
  end_to_end/load_test.cpp end_to_end/matches_test.cpp end_to_end/operating_test.cpp
  end_to_end/ordeal_test.cpp end_to_end/package_test.cpp end_to_end/postgres_test.cpp
  end_to_end/bad_rows_test.cpp end_to_end/http_test.cpp end_to_end/heavy_clients_test.cpp
  end_to_end/check_test.cpp end_to_end/frames_test.cpp end_to_end/threads_test.cpp end_to_end/upkeep_test.cpp
  end_to_end/regulars.cpp end_to_end/survival_test.cpp
  end_to_end/client_trouble_test.cpp end_to_end/nats_stall_test.cpp end_to_end/settings_test.cpp
  end_to_end/tls_memory_test.cpp end_to_end/console_invitations_test.cpp end_to_end/series_test.cpp
  PRIVATE tilebout::bots tilebout::programs tilebout::server_store nlohmann_json::nlohmann_json)
add_dependencies(end_to_end_tests tilebout tilebout-server)
target_sources(end_to_end_tests PRIVATE end_to_end/defaults_test.cpp end_to_end/run_storage_test.cpp
  end_to_end/scripts_test.cpp)
target_sources(end_to_end_tests PRIVATE end_to_end/console_tournaments_test.cpp
  end_to_end/tournament_bots_test.cpp end_to_end/tournament_commands_test.cpp
  end_to_end/time_attack_test.cpp end_to_end/tournament_storage_test.cpp)
target_sources(end_to_end_tests PRIVATE end_to_end/solo_runs_test.cpp)

target_sources(end_to_end_tests PRIVATE end_to_end/console_queue_test.cpp
  end_to_end/console_review_test.cpp end_to_end/or_house_test.cpp end_to_end/why_it_lost_test.cpp)

tilebout_tests(review_end_to_end end_to_end/fixture.cpp end_to_end/review_routes_test.cpp
  PRIVATE tilebout::bots tilebout::programs tilebout::server_store)
add_dependencies(review_end_to_end_tests tilebout-server)

tilebout_tests(moderation_end_to_end end_to_end/fixture.cpp end_to_end/accounts_test.cpp
  end_to_end/moderation_test.cpp
  PRIVATE tilebout::bots tilebout::programs tilebout::server_store)
add_dependencies(moderation_end_to_end_tests tilebout tilebout-server)

add_subdirectory(operations)
add_subdirectory(python)
add_subdirectory(web)

# Only here, so that the compiler's cache can share every other object between checkouts.
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "TILEBOUT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TILEBOUT_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
tilebout_library(places support/places.cpp)
target_link_libraries(client_tests PRIVATE tilebout::places)

# Never built here. It gives clang-tidy the flags for sources that other builds compile.
file(GLOB built_elsewhere fuzz/*.cpp package/*.cpp ../client/examples/cpp/*.cpp)
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL ${built_elsewhere})
target_link_libraries(built_elsewhere PRIVATE tilebout::proto spdlog::spdlog)
set_target_properties(built_elsewhere PROPERTIES UNITY_BUILD OFF)

add_subdirectory(compat)

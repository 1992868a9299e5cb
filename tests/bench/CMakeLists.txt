# What scripts/bench runs. They are built with the tests, so that they keep compiling.
add_custom_target(benchmarks DEPENDS tilebout tilebout-server)

function(tilebout_bench name)
  tilebout_program(${name} ${name}.cpp PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(benchmarks ${name})
endfunction()

tilebout_bench(fill_archive tilebout::server_store)
tilebout_bench(fill_old_archive tilebout::server_store)
tilebout_bench(relay tilebout::engine OpenSSL::Crypto)
tilebout_bench(relay_load tilebout::client_load)
tilebout_bench(review_figures tilebout::review fmt::fmt)
target_sources(review_figures PRIVATE review_games.cpp review_perfect.cpp review_playouts.cpp)

find_package(benchmark CONFIG QUIET)
if(benchmark_FOUND)
  tilebout_bench(playouts tilebout::engine benchmark::benchmark)
endif()

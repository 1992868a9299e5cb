# The parsers' own sources are named, so that fuzzing needs no build of the sockets around them.
function(tilebout_fuzzer name)
  tilebout_program(fuzz-${name} ${name}.cpp ${ARGN})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  list(APPEND fuzzers fuzz-${name})
  set(fuzzers ${fuzzers} PARENT_SCOPE)
endfunction()

set(root ${PROJECT_SOURCE_DIR})
tilebout_fuzzer(client_messages PRIVATE tilebout::fake_server spdlog::spdlog)
tilebout_fuzzer(request_target ${root}/server/net/route.cpp ${root}/server/net/origins.cpp
  ${root}/server/net/target.cpp
  PRIVATE tilebout::server_core Boost::url fmt::fmt)
tilebout_fuzzer(replay PRIVATE tilebout::proto)
tilebout_fuzzer(run_replay PRIVATE tilebout::proto)
tilebout_fuzzer(vrs PRIVATE tilebout::proto)
tilebout_fuzzer(slide ${root}/client/commands/slide.cpp ${root}/client/core/files.cpp
  PRIVATE tilebout::proto fmt::fmt nlohmann_json::nlohmann_json)
add_custom_target(fuzzers DEPENDS ${fuzzers})

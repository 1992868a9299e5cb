# The files that the last release made are opened by the ordinary end-to-end tests.
target_sources(end_to_end_tests PRIVATE
  released_databases_test.cpp released_files_test.cpp released_schemas_test.cpp)

# These need the last release's programs, so scripts/compat runs them, and ctest does not.
tilebout_program(compat_tests
  clients_test.cpp library_test.cpp upgrade_test.cpp
  ../end_to_end/fixture.cpp ../end_to_end/regulars.cpp
  PRIVATE tilebout::programs tilebout::server_store GTest::gmock_main)
set_target_properties(compat_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(compat_tests PRIVATE -O0)
add_dependencies(compat_tests tilebout tilebout-server)

target_sources(built_elsewhere PRIVATE public_api/client.cpp public_api/engine.cpp)

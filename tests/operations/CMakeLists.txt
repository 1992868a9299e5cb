# What ships for an operator, held to the programs. Debian's Python has the modules that apt installs.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)

function(tilebout_operations_test name)
  add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest --verbose ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS operations TIMEOUT 360
    ENVIRONMENT "TILEBOUT_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/bench")
endfunction()

tilebout_operations_test(Manuals.FollowTheHelp manuals_test)
tilebout_operations_test(Monitoring.Alerts alerts_test)
tilebout_operations_test(Monitoring.Dashboard dashboard_test)
tilebout_operations_test(Monitoring.Metrics metrics_test)
tilebout_operations_test(OpenApi.DescribesTheRoutes openapi_test)
tilebout_operations_test(Package.Container container_test)
tilebout_operations_test(Package.Lintian lintian_test)

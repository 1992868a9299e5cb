# The browser client's tests. Node.js and Chromium are looked for when a test runs, so configuring
# needs neither, and a test that lacks one fails.
foreach(name IN ITEMS game invitations lists match moves names pages reconnect recovery refusals
                      results series sign-out upgrade versions)
  add_test(NAME Web.${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
  set_tests_properties(Web.${name} PROPERTIES
    LABELS web PROCESSORS 2 TIMEOUT 360
    ENVIRONMENT TILEBOUT_BUILT_BIN=$<TARGET_FILE_DIR:tilebout-server>)
endforeach()

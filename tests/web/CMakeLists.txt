# The browser client's tests. Node.js and the browsers are looked for when a test runs, so configuring
# needs none of them, and a test that lacks one fails.
foreach(name IN ITEMS arena-files battle challenges entries files firefox game house invitations
                      layout lessons lists match moves names offline pace pages practice projector
                      queue reconnect records recovery refusals results review review-model
                      review-study rules series sign-out
                      solo sound time-attack tournaments upgrade versions webkit
                      account invitation-code moderation)
  add_test(NAME Web.${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
  set_tests_properties(Web.${name} PROPERTIES
    LABELS web PROCESSORS 2 TIMEOUT 360
    ENVIRONMENT TILEBOUT_BUILT_BIN=$<TARGET_FILE_DIR:tilebout-server>)
endforeach()
set_property(TEST Web.firefox Web.webkit APPEND PROPERTY LABELS other_browsers)

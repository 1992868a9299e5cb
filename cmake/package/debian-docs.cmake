# CPack runs this on the staged files. It adds the changelog, and compresses that and the manual pages
# as Debian's policy asks.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(changelog ${usr}/share/doc/tilebout/changelog)
configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${changelog} @ONLY NO_SOURCE_PERMISSIONS)
file(GLOB pages ${usr}/share/man/man1/*.1)
execute_process(COMMAND gzip --best --no-name ${changelog} ${pages} COMMAND_ERROR_IS_FATAL ANY)

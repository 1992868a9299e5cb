# What `cmake --install` installs, and the .deb that `cpack` makes of it. Only the public headers
# go: docs/engine.md and docs/bots.md name them.

include(CMakePackageConfigHelpers)
set(package_files ${PROJECT_SOURCE_DIR}/cmake/package)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tilebout)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/tilebout)

function(tilebout_export set)
  foreach(name IN LISTS ARGN)
    set_target_properties(tilebout_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS tilebout_${name} EXPORT tilebout-${set} INCLUDES DESTINATION ${header_dir})
  endforeach()
  install(EXPORT tilebout-${set} NAMESPACE tilebout:: DESTINATION ${config_dir})
endfunction()

function(tilebout_install_headers folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1.hpp")
  install(FILES ${ARGN} DESTINATION ${header_dir}/${folder})
endfunction()

tilebout_export(engine engine bots)
tilebout_install_headers(engine
  board cell chance check direction match position replay result rules seat slide solo spawn)
tilebout_install_headers(engine/bots strategy)

write_basic_package_version_file(tilebout-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${package_files}/tilebout-config.cmake ${package_files}/find-protobuf.cmake
  ${PROJECT_BINARY_DIR}/tilebout-config-version.cmake DESTINATION ${config_dir})

if(NOT TILEBOUT_PROGRAMS)
  return()
endif()

# No public header includes Boost or ICU, so an outside project needs neither's development package.
# It is linked with the very files that the library was compiled for, which the programs need too.
foreach(dependency Boost::url ICU::uc)
  get_target_property(library ${dependency} LOCATION)
  file(REAL_PATH ${library} library)
  target_link_libraries(tilebout_proto PRIVATE $<INSTALL_INTERFACE:${library}>)
endforeach()

tilebout_export(client messages proto client)
tilebout_install_headers(proto codec)
tilebout_install_headers(client/core address audit client failure http mirror participant)
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/generated/tilebout/v1
  DESTINATION ${header_dir}/tilebout FILES_MATCHING PATTERN *.h)
install(DIRECTORY proto/tilebout/v1 DESTINATION ${CMAKE_INSTALL_DATADIR}/tilebout/proto/tilebout)

install(TARGETS tilebout tilebout-server)
install(DIRECTORY client/examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${package_files}/server.conf ${package_files}/haproxy.cfg
  ${package_files}/blocked-names.txt
  DESTINATION ${CMAKE_INSTALL_DATADIR}/tilebout)
install(DIRECTORY ${package_files}/monitoring DESTINATION ${CMAKE_INSTALL_DATADIR}/tilebout)
install(FILES ${package_files}/tilebout-server.service DESTINATION lib/systemd/system)
foreach(program tilebout tilebout-server)
  install(FILES ${package_files}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${package_files}/completion.bash RENAME ${program}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

set(CPACK_GENERATOR DEB)
# The project has no mailbox, and Debian's format needs one. Whoever hands the package out names theirs.
set(TILEBOUT_MAINTAINER "The Tilebout maintainers <maintainers@tilebout.invalid>"
  CACHE STRING "The .deb's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_CONTACT ${TILEBOUT_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION "Two players race, battle or duel at 2048, in a terminal or a browser.
This package has the server with its page, the console client, and the
engine and client libraries. It starts no server by itself.")
set(CPACK_PRE_BUILD_SCRIPTS ${package_files}/debian-docs.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# A package in "games" must keep its programs in /usr/games, which is not on root's path.
set(CPACK_DEBIAN_PACKAGE_SECTION net)
# For useradd, and for the /bin/kill that reloads the service.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "passwd, procps")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libprotobuf-dev, libssl-dev")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${package_files}/postinst ${package_files}/prerm ${package_files}/postrm)
include(CPack)

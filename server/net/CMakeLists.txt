set(web ${PROJECT_SOURCE_DIR}/client/web)
file(GLOB_RECURSE page CONFIGURE_DEPENDS RELATIVE ${web}
  ${web}/*.html ${web}/*.js ${web}/*.css ${web}/*.svg ${web}/*.png ${web}/*.webmanifest)
list(JOIN page , names)
list(TRANSFORM page PREPEND ${web}/)
add_custom_command(
  OUTPUT page_files.cc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${web} -DFILES=${names} -DOUTPUT=page_files.cc
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${page} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding the browser client")
tilebout_library(server_page page_files.cc)
target_compile_options(tilebout_server_page PRIVATE -Wno-overlength-strings)
set_target_properties(tilebout_server_page PROPERTIES UNITY_BUILD OFF)

add_subdirectory(openapi)

tilebout_library(server_net
  api.cpp bot_pool.cpp channel.cpp event_loop.cpp flusher.cpp gateway.cpp http_connection.cpp
  http_response.cpp listener.cpp origins.cpp outbox.cpp page.cpp prometheus_metrics.cpp
  qr_code.cpp replay_reply.cpp route.cpp site.cpp standings_csv.cpp target.cpp tls.cpp
  tournament_replies.cpp transport.cpp unread_answers.cpp web_socket.cpp
  moves_tail.cpp run_replies.cpp run_routes.cpp review_replies.cpp upload.cpp
  account_routes.cpp invitation.cpp frame_reader.cpp io_thread.cpp poller.cpp socket_io.cpp
  PUBLIC tilebout::server_lobby tilebout::server_review tilebout::server_threads
  PRIVATE tilebout::server_page Boost::url OpenSSL::SSL PkgConfig::libqrencode
          PkgConfig::prometheus spdlog::spdlog Threads::Threads tilebout::server_openapi)

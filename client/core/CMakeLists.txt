tilebout_library(client
  address.cpp audit.cpp client.cpp columns.cpp files.cpp http.cpp interruption.cpp
  invitation_wording.cpp leaving.cpp mirror.cpp notice_queue.cpp own_entry.cpp own_series.cpp
  pairing_wording.cpp participant.cpp registration.cpp request_messages.cpp requests.cpp
  series_wording.cpp single_request.cpp standings_table.cpp status_requests.cpp stream.cpp
  token_file.cpp tournament_routes.cpp tournament_wording.cpp web_socket.cpp wording.cpp
  guest_files.cpp run_audit.cpp run_client.cpp run_mirror.cpp run_routes.cpp run_wording.cpp
  queue_requests.cpp
  PUBLIC tilebout::proto
  PRIVATE $<BUILD_INTERFACE:Boost::headers> OpenSSL::SSL fmt::fmt Threads::Threads)

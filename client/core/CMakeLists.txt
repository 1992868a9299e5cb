tilebout_library(client
  address.cpp audit.cpp client.cpp columns.cpp files.cpp http.cpp interruption.cpp
  invitation_wording.cpp leaving.cpp mirror.cpp notice_queue.cpp own_series.cpp participant.cpp
  registration.cpp request_messages.cpp requests.cpp series_wording.cpp single_request.cpp
  status_requests.cpp stream.cpp token_file.cpp web_socket.cpp wording.cpp
  PUBLIC tilebout::proto
  PRIVATE $<BUILD_INTERFACE:Boost::headers> OpenSSL::SSL fmt::fmt Threads::Threads)

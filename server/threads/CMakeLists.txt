tilebout_library(server_threads background_threads.cpp yield_timer.cpp
  PUBLIC Threads::Threads
  PRIVATE tilebout::engine)

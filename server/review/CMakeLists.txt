tilebout_library(server_review
  dispatcher.cpp finding.cpp games.cpp queue.cpp reviews.cpp saved_reviews.cpp
  worker.cpp
  PUBLIC tilebout::server_core tilebout::review_proto
  PRIVATE tilebout::server_threads fmt::fmt)

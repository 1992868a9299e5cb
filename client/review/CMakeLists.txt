tilebout_library(client_review
  background_review.cpp finished_game.cpp graph.cpp report.cpp review_wording.cpp
  PUBLIC tilebout::client tilebout::review
  PRIVATE fmt::fmt Threads::Threads)

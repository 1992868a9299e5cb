tilebout_library(review
  grading.cpp history.cpp luck.cpp refusals.cpp review.cpp verdict.cpp
  PUBLIC tilebout::bots)

#include "client/review/background_review.hpp"

namespace tilebout::client {
namespace {

constexpr std::size_t moves_between_stops = 20;

}  // namespace

BackgroundReview::BackgroundReview(FinishedGame game) : game_(std::move(game)) {
  auto reviewer = game_.reviewer();
  if (!reviewer) return;
  thread_ = std::jthread{[this, own = std::move(*reviewer)](const std::stop_token& stop) mutable {
    work(std::move(own), stop);
  }};
}

const ReviewedGame* BackgroundReview::result() const {
  return is_done_ ? &result_.value() : nullptr;
}

void BackgroundReview::work(review::Reviewer reviewer, const std::stop_token& stop) {
  while (reviewer.advance(moves_between_stops)) {
    if (stop.stop_requested()) return;
    percent_done_ = static_cast<int>(100 * reviewer.moves_done() / reviewer.moves_in_all());
  }
  result_.emplace(ReviewedGame{game_, std::move(reviewer).finish()});
  is_done_ = true;
}

}  // namespace tilebout::client

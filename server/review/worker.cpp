#include "server/review/worker.hpp"

#include "proto/codec.hpp"
#include "proto/review.hpp"
#include "server/review/saved_reviews.hpp"
#include "server/threads/thread_priority.hpp"
#include "server/threads/yield_timer.hpp"

namespace tilebout::server::reviews {

Worker::Worker() : thread_([this] { work_until_stopped(); }) {}

Worker::~Worker() {
  state_ = State::stopping;
  state_.notify_one();
}

void Worker::begin(std::shared_ptr<review::Reviewer> reviewer) {
  turn_ = {std::move(reviewer)};
  state_ = State::working;
  state_.notify_one();
}

std::optional<Worker::Turn> Worker::collect() {
  if (state_ != State::done) return std::nullopt;
  state_ = State::idle;
  return std::move(turn_);
}

void Worker::work_until_stopped() {
  // Twice, which puts it behind the house's bots and the queries too.
  yield_to_players();
  yield_to_players();
  for (State seen = state_; seen != State::stopping; seen = state_) {
    if (seen == State::working) {
      take_turn();
      state_.compare_exchange_strong(seen, State::done);
    } else {
      state_.wait(seen);
    }
  }
}

void Worker::take_turn() {
  const YieldTimer timer;
  review::Reviewer& reviewer = *turn_.reviewer;
  const auto end = std::chrono::steady_clock::now() + turn_time;
  bool has_more = reviewer.advance(1);
  while (has_more && std::chrono::steady_clock::now() < end) has_more = reviewer.advance(1);
  turn_.moves_done = reviewer.moves_done();
  if (has_more) return;
  const v1::Review review = wire::to_proto(std::move(reviewer).finish());
  turn_.reviewer.reset();
  turn_.json = std::make_shared<const std::string>(wire::to_json(review));
  turn_.parts = parts_of(review);
}

}  // namespace tilebout::server::reviews

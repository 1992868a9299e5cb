#pragma once

#include <memory>
#include <optional>

#include "server/core/match/room.hpp"
#include "server/net/asio.hpp"

namespace tilebout::server::net {

// Runs an actor on a strand of its own, with one timer. The timer does not keep it alive.
template <class Message>
class StrandHost final : public Mailbox<Message>,
                         public std::enable_shared_from_this<StrandHost<Message>> {
 public:
  static std::shared_ptr<Mailbox<Message>> start(asio::io_context& io,
                                                 std::unique_ptr<Actor<Message>> actor) {
    auto host = std::make_shared<StrandHost>(io, std::move(actor));
    host->actor_->live_at(host);
    asio::post(host->strand_, [host] { host->wake(); });
    return host;
  }

  StrandHost(asio::io_context& io, std::unique_ptr<Actor<Message>> actor)
      : strand_(asio::make_strand(io)), timer_(strand_), actor_(std::move(actor)) {}

  void post(Message&& message) override {
    asio::post(strand_, Delivery{this->shared_from_this(), std::move(message)});
  }

  // Among thousands of rooms, the one that a move is for has left the cache. Fetching all of it at
  // once is quicker than missing it line by line.
  void dispatch(Message&& message) override {
    const auto* start = reinterpret_cast<const char*>(actor_.get());
    for (std::size_t at = 0; at < sizeof(Room); at += cache_line) __builtin_prefetch(start + at, 1);
    asio::dispatch(strand_, Delivery{this->shared_from_this(), std::move(message)});
  }

 private:
  static constexpr std::size_t cache_line = 64;

  struct Delivery {
    std::shared_ptr<StrandHost> host;
    Message message;

    void operator()() {
      host->actor_->receive(std::move(message), Clock::now());
      host->arm();
    }
  };

  void wake() {
    armed_for_.reset();
    actor_->wake(Clock::now());
    arm();
  }

  // A deadline that moves later, as one does with each move, leaves the timer alone: waking
  // needlessly once is cheaper than setting it every time.
  void arm() {
    const std::optional<Instant> wanted = actor_->next_wake();
    if (!wanted || (armed_for_ && *armed_for_ <= *wanted)) return;
    armed_for_ = wanted;
    timer_.expires_at(*wanted);
    timer_.async_wait([weak = this->weak_from_this()](ErrorCode cancelled) {
      if (const auto host = weak.lock(); host && !cancelled) host->wake();
    });
  }

  Strand strand_;
  Timer timer_;
  std::optional<Instant> armed_for_;
  std::unique_ptr<Actor<Message>> actor_;
};

}  // namespace tilebout::server::net

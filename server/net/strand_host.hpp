#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/core/runtime/actor.hpp"
#include "server/net/io_thread.hpp"

namespace tilebout::server::net {

// Gives an actor a strand of its own, and one timer, which does not keep it alive.
//
// What is posted runs on the actor's home thread. What is dispatched to an idle actor runs on the
// caller's, so a move stays on the thread that read it. Asio's strand would not do for that, since
// it runs only on the threads of its own io_context.
template <class Message>
class StrandHost final : public Mailbox<Message>,
                         public std::enable_shared_from_this<StrandHost<Message>> {
 public:
  static std::shared_ptr<Mailbox<Message>> start(IoThread& home,
                                                 std::unique_ptr<Actor<Message>> actor) {
    auto host = std::make_shared<StrandHost>(home, std::move(actor));
    host->actor_->live_at(host);
    host->enqueue(std::nullopt);
    return host;
  }

  StrandHost(IoThread& home, std::unique_ptr<Actor<Message>> actor)
      : actor_(std::move(actor)), home_(home), timer_(home.executor()) {
    ++home_.actors;
  }

  StrandHost(const StrandHost&) = delete;
  StrandHost& operator=(const StrandHost&) = delete;
  ~StrandHost() override { --home_.actors; }

  [[nodiscard]] IoThread& home() const { return home_; }

  void post(Message&& message) override { enqueue(std::move(message)); }

  void dispatch(Message&& message) override {
    {
      const std::scoped_lock lock{mutex_};
      if (std::exchange(taken_, true))
        return static_cast<void>(waiting_.emplace_back(std::move(message)));
    }
    deliver(std::move(message));
    give_back();
  }

 private:
  using Turn = std::optional<Message>;  // Nothing stands for waking.

  void enqueue(Turn&& turn) {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back(std::move(turn));
    if (!std::exchange(taken_, true)) post_waiting();
  }

  void post_waiting() {
    home_.post([self = this->shared_from_this()] { self->run_waiting(); });
  }

  // What comes meanwhile goes behind the thread's other work.
  void run_waiting() {
    std::unique_lock lock{mutex_};
    std::vector<Turn> turns = std::exchange(waiting_, {});
    lock.unlock();
    for (Turn& turn : turns) {
      turn ? deliver(std::move(*turn)) : wake();
      turn.reset();  // Somebody may be waiting for its ticket.
    }
    give_back();
  }

  void give_back() {
    const std::scoped_lock lock{mutex_};
    taken_ = !waiting_.empty();
    if (taken_) post_waiting();
  }

  void deliver(Message&& message) {
    actor_->receive(std::move(message), Clock::now());
    arm();
  }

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
      if (const auto host = weak.lock(); host && !cancelled) host->enqueue(std::nullopt);
    });
  }

  const std::unique_ptr<Actor<Message>> actor_;
  std::mutex mutex_;
  bool taken_ = false;  // A thread runs the actor, or `run_waiting` is posted.
  std::vector<Turn> waiting_;
  std::optional<Instant> armed_for_;
  IoThread& home_;
  Timer timer_;
};

}  // namespace tilebout::server::net

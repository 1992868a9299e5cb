#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "server/core/base/time.hpp"

namespace tilebout::server {

// The way to an actor. Any thread may post, and `post` never runs the actor itself.
template <class Message>
class Mailbox {
 public:
  virtual ~Mailbox() = default;
  virtual void post(Message&& message) = 0;

  // The same, but an idle actor may be run before this returns. For a caller that holds no lock.
  virtual void dispatch(Message&& message) { post(std::move(message)); }
};

// Logic that handles one message at a time, in the order posted, and so needs no locks. Whoever
// hosts it supplies the thread and the timer: a strand in the server, a plain queue in tests.
template <class Message>
class Actor {
 public:
  virtual ~Actor() = default;

  virtual void receive(Message&& message, Instant now) = 0;

  // Called at `next_wake` or later. A needless call is harmless.
  virtual void wake(Instant now) = 0;
  [[nodiscard]] virtual std::optional<Instant> next_wake() const = 0;

  void live_at(std::weak_ptr<Mailbox<Message>> mailbox) { self_ = std::move(mailbox); }

 protected:
  // For answers to this actor. It lives for as long as someone holds its mailbox.
  [[nodiscard]] std::shared_ptr<Mailbox<Message>> self() const { return self_.lock(); }

 private:
  std::weak_ptr<Mailbox<Message>> self_;
};

// A function that is posted to an actor, and runs there.
using Task = std::function<void()>;

// A callback for any thread, which hands its value to `then` in the actor, unless that is gone.
template <class Message, class Then>
[[nodiscard]] auto carry_on_in(std::weak_ptr<Mailbox<Message>> actor, Then then) {
  return [actor = std::move(actor), then = std::move(then)](auto value) {
    if (const auto mailbox = actor.lock()) {
      mailbox->post(Task{[then, value = std::move(value)]() mutable { then(std::move(value)); }});
    }
  };
}

}  // namespace tilebout::server

#pragma once

#include <variant>
#include <vector>

#include "server/core/base/metrics.hpp"
#include "server/core/runtime/actor_messages.hpp"

namespace tilebout::server {

// A room's audience, and what it is waiting to be told. Nothing leaves the queue until the log is
// stored as far as it reached when that item was queued.
class Announcer {
 public:
  // `log` is the match's own, and outlives this.
  Announcer(const std::string& log, Metrics& metrics) : log_(log), metrics_(metrics) {}

  void to_all(v1::ServerMessage message);
  void to_all(wire::hot::Delta delta, Instant applied_at);
  void to_spectators(v1::ServerMessage message);
  void to(const Viewer& viewer, v1::ServerMessage message);

  // Replaces any that is still queued for that seat, so a flapping connection fills no memory.
  void presence(Seat seat, bool connected);

  // The viewer hears what is queued for all from here on.
  void admit(const Viewer& viewer, bool seated);

  // Holds a ticket until all that is queued so far has been sent.
  void keep(Ticket ticket);

  // Forgets the viewer, and what was queued for it alone.
  void dismiss(const Viewer& viewer);

  // Reaches those who are still queued for admission too.
  void jump_queue(const Announcement& announcement) const;

  void release(std::size_t stored_log_size, Instant now);

 private:
  struct Broadcast {
    v1::ServerMessage message;
    bool spectators_only = false;
  };

  struct Change {
    wire::hot::Delta delta;
    Instant applied_at;
  };

  struct Reply {
    Viewer viewer;
    v1::ServerMessage message;
  };

  struct Listener {
    Viewer viewer;
    bool seated;
  };

  struct Item {
    template <class Content>
    Item(std::size_t size, Content&& what) : log_size(size), content(std::forward<Content>(what)) {}

    std::size_t log_size;
    std::variant<Change, Broadcast, Reply, Listener, Ticket> content;
  };

  template <class Content>
  void enqueue(Content&& content);
  void send(const Announcement& announcement, bool spectators_only) const;

  const std::string& log_;
  Metrics& metrics_;
  std::vector<Item> queue_;
  std::vector<Listener> audience_;
};

}  // namespace tilebout::server

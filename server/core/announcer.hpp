#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "server/core/mail.hpp"
#include "server/core/metrics.hpp"

namespace tilebout::server {

// A room's audience, and what it is waiting to be told. Nothing leaves the queue until the log is
// stored as far as it reached when that item was queued.
class Announcer {
 public:
  // `log` is the match's own, and outlives this.
  Announcer(const std::string& log, Metrics& metrics) : log_(log), metrics_(metrics) {}

  // `applied_at` is given for a move, to time it.
  void to_all(v1::ServerMessage message, std::optional<Instant> applied_at = std::nullopt);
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
    Announcement announcement;
    std::optional<Instant> applied_at;
    bool spectators_only = false;
  };

  struct Reply {
    Viewer viewer;
    Announcement announcement;
  };

  struct Listener {
    Viewer viewer;
    bool seated;
  };

  struct Item {
    std::size_t log_size;
    std::variant<Broadcast, Reply, Listener, Ticket> content;
  };

  void send(const Broadcast& broadcast, Instant now) const;

  const std::string& log_;
  Metrics& metrics_;
  std::vector<Item> queue_;
  std::vector<Listener> audience_;
};

}  // namespace tilebout::server

#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <vector>

#include "client/load/connection.hpp"
#include "client/load/load.hpp"
#include "client/load/report.hpp"
#include "client/load/trace.hpp"
#include "client/load/visitor.hpp"

namespace tilebout::load {

// Many visitors on one thread. It connects them, tells each when a move is due, and times the
// answers.
class Crowd {
 public:
  using Clock = std::chrono::steady_clock;

  // Whoever comes in or moves without an answer for this long is given up on.
  static constexpr std::chrono::seconds patience{15};

  // `rate` is each player's moves a second, or 0 for flat out. The report and any trace outlive
  // this.
  Crowd(Destination destination, double rate, Report& report, Trace* trace = nullptr);

  // How many may be connecting at a time, while all are first let in.
  void limit_arrivals(std::size_t most) { max_arriving_ = most; }

  // Moves are due to players only.
  void add(std::unique_ptr<Visitor> visitor, bool plays);

  // Lets everyone in, and then measures for `time`, or until Ctrl-C or `is_over`. Throws
  // client::Failure if someone cannot get in. Later, a lost connection is an error in the report,
  // and is made again.
  void run(Clock::duration time, std::ostream& progress, const std::function<bool()>& is_over = {});

 private:
  struct Place {
    std::unique_ptr<Visitor> visitor;
    std::optional<Connection> connection;
    Clock::time_point due;  // Of the move that is out, or else when it connected.
    int owed = 0;           // Moves that came due while that one was out.
    bool arrived = false;
    bool settled = false;

    [[nodiscard]] Visitor::Say say();
  };

  void gather(std::ostream& progress);
  void step();
  void wait();
  void make_due_moves();
  void look_around();
  void connect(Place& place);
  void serve(Place& place, bool peer_has_closed);
  void follow_up(Place& place);
  void lose(Place& place, const std::string& cause);
  [[nodiscard]] Clock::time_point next_turn_at() const;

  Destination destination_;
  Clock::duration period_;
  Report& report_;
  Trace* trace_;
  client::Descriptor epoll_;
  std::vector<char> scratch_;

  std::vector<std::unique_ptr<Place>> places_;
  std::vector<Place*> turns_;  // One round is one period.
  std::size_t turns_taken_ = 0;
  std::size_t max_arriving_ = usual_arrivals;
  std::size_t arrived_ = 0;
  std::size_t settled_ = 0;
  std::size_t invited_ = 0;
  bool measuring_ = false;
  bool closing_ = false;

  Clock::time_point began_;
  Clock::time_point now_;
  Clock::time_point next_look_;
};

}  // namespace tilebout::load

#pragma once

#include <chrono>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "server/core/base/metrics.hpp"
#include "server/core/runtime/batch.hpp"

namespace tilebout::server {

// Decides what goes into each transaction, and what a failure means. For one thread.
//
// While all is well, a round is one transaction with everything in it. After a failure, a round
// first commits the moves alone. If that fails too, storage is down, and everything waits. If it
// succeeds, some write is at fault: the writes are then tried in ever smaller groups until that one
// stands alone, and is given up. Moves are stored in every round meanwhile.
class Committer {
 public:
  static constexpr std::chrono::seconds failing_after{1};
  static constexpr int tries_of_a_lone_write = 3;

  struct Report {
    Batch batch;
    bool stored;
  };

  explicit Committer(Metrics& metrics) : metrics_(metrics) {}

  // Leaves `batch` empty.
  void take(Batch& batch);

  // Whether another round has something to do.
  [[nodiscard]] bool busy() const;

  // Whether the last round could store nothing, and whether that has lasted for `failing_after`.
  [[nodiscard]] bool down() const { return down_since_.has_value(); }
  [[nodiscard]] bool failing() const { return failing_; }

  // One round. The caller passes on the reports, in order. `clock` gives the time.
  [[nodiscard]] std::vector<Report> run(Store& store, const std::function<Instant()>& clock);

 private:
  static constexpr std::size_t all = std::numeric_limits<std::size_t>::max();

  struct Queue {
    std::deque<Write> writes;
    std::size_t at_once = all;
    int tries_alone = 0;  // Of the first write.

    void move_to(Batch& batch, std::size_t count);
    void take_back(Batch& batch);
  };

  struct Round {
    Store& store;
    const std::function<Instant()>& clock;
    std::vector<Report> reports;
  };

  // Empties the batch if it is stored.
  bool commit(Batch& batch, Round& round);
  void commit_some(Queue& queue, std::size_t most, Round& round);
  void note_down(Instant since, Round& round);
  void give_up(bool (*which)(const Write&), Round& round);

  Metrics& metrics_;
  Batch appends_;
  Queue in_order_;
  Queue apart_;
  bool failed_ = false;  // Something did, in the last round.
  std::string last_cause_;
  std::optional<Instant> down_since_;
  bool failing_ = false;
};

}  // namespace tilebout::server

#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/core/runtime/store_queue.hpp"

namespace tilebout::server {

// Everything that goes into one transaction: one journal row for all matches, and any other
// writes. It keeps its contents through a failure, to be tried again.
class Batch {
 public:
  // The word to a room that its append is stored.
  struct Receipt {
    std::shared_ptr<RoomMailbox> room;
    to_room::Stored stored;
    std::size_t thread;  // The one that brought the append.

    void deliver() const { room->dispatch(stored); }
  };

  void add(Append append, std::size_t thread = 0);
  void add(Write write);

  // Moves all of `later` to the end of this one.
  void absorb(Batch& later);

  [[nodiscard]] bool empty() const { return appended_.empty() && writes_.empty(); }
  [[nodiscard]] std::size_t appends() const { return appended_.size(); }

  // All or nothing. Throws StoreError. Even an empty batch writes a row, so it shows whether
  // storage works.
  void commit(Store& store) const;

  // Leaves only the appends.
  [[nodiscard]] std::vector<Write> take_writes() { return std::exchange(writes_, {}); }

  // To be delivered once they are stored, and before the writes are reported.
  [[nodiscard]] std::vector<Receipt> take_receipts() { return std::exchange(appended_, {}); }

  // The caller must hold no lock.
  void report_writes(bool stored) const;

 private:
  std::string row_;
  std::vector<Receipt> appended_;
  std::vector<Write> writes_;
};

}  // namespace tilebout::server

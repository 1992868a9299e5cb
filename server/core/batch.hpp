#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/core/storage.hpp"

namespace tilebout::server {

// Everything that goes into one transaction: one journal row for all matches, and any other
// writes. It keeps its contents through a failure, to be tried again.
class Batch {
 public:
  void add(const stored::Batch::Part& part, std::function<void()> done);
  void add(Write write);

  // Moves all of `later` to the end of this one.
  void absorb(Batch& later);

  [[nodiscard]] bool empty() const { return appended_.empty() && writes_.empty(); }

  // All or nothing. Throws StoreError. Even an empty batch writes a row, so it shows whether
  // storage works.
  void commit(Store& store) const;

  // Removes and returns the writes that do not wait for failing storage.
  [[nodiscard]] Batch take_impatient();

  // Calls every callback, the journal's first.
  void report(bool stored) const;

 private:
  std::string row_;
  std::vector<std::function<void()>> appended_;
  std::vector<Write> writes_;
};

}  // namespace tilebout::server

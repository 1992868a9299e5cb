#pragma once

#include <atomic>
#include <cstddef>

#include "engine/bots/pages.hpp"

namespace tilebout::bots {

// Many floats, zero at first, that threads read and write without locks. Two updates that cross
// may lose one, which learning shrugs off. Not public.
class Table {
 public:
  // Throws std::bad_alloc.
  explicit Table(std::size_t size) : cells_(pages_for<std::atomic<float>>(size)) {}

  [[nodiscard]] std::size_t size() const { return cells_.get_deleter().bytes / sizeof(float); }

  [[nodiscard]] float operator[](std::size_t i) const {
    return cells_.get()[i].load(std::memory_order_relaxed);
  }

  void set(std::size_t i, float value) { cells_.get()[i].store(value, std::memory_order_relaxed); }
  void prefetch(std::size_t i) const { __builtin_prefetch(cells_.get() + i); }

 private:
  Pages<std::atomic<float>> cells_;
};

}  // namespace tilebout::bots

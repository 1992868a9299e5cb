#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace tilebout::bots {

// Many floats, zero at first, that threads read and write without locks. Two updates that cross
// may lose one, which learning shrugs off. Not public.
class Table {
 public:
  // Throws std::bad_alloc.
  explicit Table(std::size_t size);

  [[nodiscard]] std::size_t size() const { return cells_.get_deleter().size; }

  [[nodiscard]] float operator[](std::size_t i) const {
    return cells_.get()[i].load(std::memory_order_relaxed);
  }

  void set(std::size_t i, float value) { cells_.get()[i].store(value, std::memory_order_relaxed); }
  void prefetch(std::size_t i) const { __builtin_prefetch(cells_.get() + i); }

 private:
  struct Unmap {
    std::size_t size;
    void operator()(std::atomic<float>* cells) const;
  };

  std::unique_ptr<std::atomic<float>, Unmap> cells_;
};

}  // namespace tilebout::bots

#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tilebout::wire {

// Room on the stack to write one small message by hand, as JSON text or as protobuf's fields,
// without the objects and allocations of generated code. Not public.
class Scratchpad {
 public:
  // Nothing checks this: it is more than a delta takes that changes every cell of any board.
  static constexpr std::size_t capacity = 6'000;

  Scratchpad() { end_ = bytes_.data(); }
  Scratchpad(const Scratchpad&) = delete;
  Scratchpad& operator=(const Scratchpad&) = delete;
  ~Scratchpad() = default;

  [[nodiscard]] std::string_view written() const { return {bytes_.data(), end_}; }

  void text(std::string_view text) { end_ = std::copy(text.begin(), text.end(), end_); }
  void decimal(std::int64_t number) { end_ = std::to_chars(end_, end_ + 20, number).ptr; }

  void varint(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) *end_++ = static_cast<char>(number | 0x80);
    *end_++ = static_cast<char>(number);
  }

  // As protobuf does, it leaves out a zero.
  void field(int number, std::uint64_t value) {
    if (value == 0) return;
    varint(number << 3);
    varint(value);
  }

  // What goes before the `size` bytes of a message, a string or a packed list.
  void field_header(int number, std::size_t size) {
    varint(number << 3 | 2);
    varint(size);
  }

  // The same, and then whatever `write` writes, of a size that is not known beforehand.
  template <class Write>
  void field(int number, const Write& write) requires std::invocable<Write> {
    field_header(number, 0);
    char* start = end_;
    write();
    const auto size = static_cast<std::size_t>(end_ - start);
    if (size >= 0x80) std::memmove(start + 1, start, size);
    end_ = start - 1;
    varint(size);
    end_ += size;
  }

 private:
  std::array<char, capacity> bytes_;
  char* end_;
};

}  // namespace tilebout::wire

#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// Bits in bytes, the highest first. A number is below 2^32, and is written as an exponential Golomb
// code: one of order k takes k + 1 bits up to 2^k, and two more with each doubling.
namespace tilebout::server {

class BitWriter {
 public:
  [[nodiscard]] static int size_of(std::uint32_t number, int order) {
    return 2 * width_of(number, order) - order - 1;
  }

  void bits(std::uint64_t value, int count) {
    while (count-- > 0) {
      if (written_ % 8 == 0) bytes_ += '\0';
      const std::uint64_t bit = (value >> count & 1U) << (7 - written_++ % 8);
      bytes_.back() = static_cast<char>(static_cast<unsigned char>(bytes_.back()) | bit);
    }
  }

  void number(std::uint32_t value, int order = 0) {
    const int width = width_of(value, order);
    bits(0, width - order - 1);
    bits(value + (std::uint64_t{1} << order), width);
  }

  // The last byte is filled with zeros.
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  static int width_of(std::uint32_t number, int order) {
    return 64 - std::countl_zero(number + (std::uint64_t{1} << order));
  }

  std::string bytes_;
  std::size_t written_ = 0;
};

// Past the end, or at a code that is too long, it fails for good, and gives values of no meaning.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t bits(int count) {
    failed_ = failed_ || static_cast<std::size_t>(count) > bits_left();
    std::uint64_t value = 0;
    for (; !failed_ && count > 0; --count, ++read_) {
      const unsigned byte = static_cast<unsigned char>(bytes_[read_ / 8]);
      value = value << 1 | (byte >> (7 - read_ % 8) & 1U);
    }
    return value;
  }

  // `order` is below 32.
  std::uint32_t number(int order = 0) {
    int length = order;
    while (!failed_ && bits(1) == 0) failed_ = failed_ || ++length > 32;
    const std::uint64_t above = (std::uint64_t{1} << length) - (std::uint64_t{1} << order);
    return static_cast<std::uint32_t>(above + bits(length));
  }

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::size_t bits_left() const { return bytes_.size() * 8 - read_; }

 private:
  std::string_view bytes_;
  std::size_t read_ = 0;
  bool failed_ = false;
};

}  // namespace tilebout::server

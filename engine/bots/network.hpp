#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/bots/table.hpp"
#include "engine/grid4.hpp"

namespace tilebout::bots {

// Which groups of cells a network looks at. The numbers stand in weights files.
enum class Shape : std::uint8_t {
  small = 1,  // Rows and squares of four cells. Learns in a minute.
  large = 2,  // Four groups of six cells, in 256 MiB.
};

// An n-tuple network: for a 4 x 4 board just after a slide, the points that are still to come. It
// is a sum of weights, one for what each group of cells holds in each of the board's eight
// symmetries. Any number of threads may use one. Not public.
class Network {
 public:
  // Which weights a board's value is the sum of.
  struct Features {
    std::array<std::uint32_t, 48> indices;
    std::size_t count;

    [[nodiscard]] std::span<const std::uint32_t> all() const { return {indices.data(), count}; }
  };

  // It knows nothing yet.
  explicit Network(Shape shape);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Table& weights() { return weights_; }
  [[nodiscard]] const Table& weights() const { return weights_; }

  [[nodiscard]] float value_of(Grid4 grid) const;
  [[nodiscard]] float value_of(const Features& features) const;
  void find_features(Grid4 grid, Features& features) const;

 private:
  Shape shape_;
  Table weights_;
};

}  // namespace tilebout::bots

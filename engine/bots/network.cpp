#include "engine/bots/network.hpp"

#include "engine/bots/master/tuples.hpp"

namespace tilebout::bots {
namespace {

// All of a shape's tuples have one size. The large shape is that of Yeh, Wu and others (2016).
constexpr std::array small_tuples{Tuple{{0, 4}}, Tuple{{4, 4}}, Tuple{{0, 2}, {4, 2}},
                                  Tuple{{1, 2}, {5, 2}}, Tuple{{5, 2}, {9, 2}}};
constexpr std::array large_tuples{Tuple{{0, 6}}, Tuple{{4, 6}}, Tuple{{0, 3}, {4, 3}},
                                  Tuple{{4, 3}, {8, 3}}};

// Unrolled, so that every shift and mask is a constant.
template <const auto& Tuples, class Visit>
[[gnu::always_inline]] inline void for_each_index(Grid4 grid, Visit visit) {
  const std::uint64_t upright = grid.nibbles();
  for (const std::uint64_t turned : {upright, transposed(upright)}) {
    const std::uint64_t mirror = mirrored(turned);
    const std::array views{turned, mirror, upside_down(turned), upside_down(mirror)};
#pragma GCC unroll 8
    for (std::uint32_t i = 0; i < Tuples.size(); ++i) {
#pragma GCC unroll 4
      for (std::size_t view = 0; view < views.size(); ++view) {
        visit(view, i * Tuples[0].weights() + Tuples[i].in(views[view]));
      }
    }
  }
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_index(Shape shape, Grid4 grid, Visit visit) {
  shape == Shape::small ? for_each_index<small_tuples>(grid, visit)
                        : for_each_index<large_tuples>(grid, visit);
}

}  // namespace

Network::Network(Shape shape)
    : shape_(shape),
      weights_(shape == Shape::small ? small_tuples.size() * small_tuples[0].weights()
                                     : large_tuples.size() * large_tuples[0].weights()) {}

// Four sums, so that no addition waits for the last.
float Network::value_of(Grid4 grid) const {
  std::array<float, 4> sums{};
  for_each_index(shape_, grid,
                 [&](std::size_t view, std::uint32_t i) { sums[view] += weights_[i]; });
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

float Network::value_of(const Features& features) const {
  std::array<float, 4> sums{};
  for (std::size_t i = 0; i < features.count; i += sums.size()) {
#pragma GCC unroll 4
    for (std::size_t view = 0; view < sums.size(); ++view) {
      sums[view] += weights_[features.indices[i + view]];
    }
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void Network::find_features(Grid4 grid, Features& features) const {
  std::size_t count = 0;
  for_each_index(shape_, grid, [&](std::size_t /*view*/, std::uint32_t i) {
    weights_.prefetch(i);
    features.indices[count++] = i;
  });
  features.count = count;
}

}  // namespace tilebout::bots

#pragma once

#include <cstddef>
#include <memory>

namespace tilebout::bots {

// Zeroed memory, in huge pages where the system has them, since nearly every lookup of a network's
// weight would otherwise miss the TLB. Throws std::bad_alloc. Not public.
[[nodiscard]] void* map_pages(std::size_t bytes);

struct UnmapPages {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};

template <class Item>
using Pages = std::unique_ptr<Item, UnmapPages>;

template <class Item>
[[nodiscard]] Pages<Item> pages_for(std::size_t count) {
  const std::size_t bytes = count * sizeof(Item);
  return {static_cast<Item*>(map_pages(bytes)), {bytes}};
}

}  // namespace tilebout::bots

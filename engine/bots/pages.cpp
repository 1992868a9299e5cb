#include "engine/bots/pages.hpp"

#include <sys/mman.h>

#include <new>

namespace tilebout::bots {

void* map_pages(std::size_t bytes) {
  void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc{};  // NOLINT(performance-no-int-to-ptr)
  ::madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void UnmapPages::operator()(void* memory) const { ::munmap(memory, bytes); }

}  // namespace tilebout::bots

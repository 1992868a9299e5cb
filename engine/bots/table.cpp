#include "engine/bots/table.hpp"

#include <sys/mman.h>

#include <new>

namespace tilebout::bots {

// In huge pages where the system has them, since nearly every lookup would miss the TLB.
Table::Table(std::size_t size) : cells_(nullptr, Unmap{size}) {
  const std::size_t bytes = size * sizeof(float);
  void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc{};  // NOLINT(performance-no-int-to-ptr)
  ::madvise(memory, bytes, MADV_HUGEPAGE);
  cells_.reset(static_cast<std::atomic<float>*>(memory));
}

void Table::Unmap::operator()(std::atomic<float>* cells) const {
  ::munmap(cells, size * sizeof(float));
}

}  // namespace tilebout::bots

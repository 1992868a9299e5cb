#include "server/core/runtime/batch.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "proto/scratchpad.hpp"

namespace tilebout::server {

void Batch::add(Append append, std::size_t thread) {
  using Part = stored::Batch::Part;
  wire::Scratchpad part;
  part.field(Part::kMatchFieldNumber, append.match);
  part.field(Part::kOffsetFieldNumber, append.offset);
  part.field_header(Part::kLogFieldNumber, append.log.size());
  wire::Scratchpad header;
  header.field_header(stored::Batch::kPartsFieldNumber, part.written().size() + append.log.size());
  row_.append(header.written()).append(part.written()).append(append.log);
  appended_.push_back({std::move(append.room), {append.offset + append.log.size()}, thread});
}

void Batch::add(Write write) { writes_.push_back(std::move(write)); }

void Batch::absorb(Batch& later) {
  Batch taken = std::exchange(later, {});
  if (empty()) {
    *this = std::move(taken);
    return;
  }
  row_ += taken.row_;
  std::ranges::move(taken.appended_, std::back_inserter(appended_));
  std::ranges::move(taken.writes_, std::back_inserter(writes_));
}

void Batch::commit(Store& store) const {
  try {
    store.begin();
    if (!row_.empty() || writes_.empty()) store.append_journal(row_);
    for (const Write& write : writes_) write.work(store);
    store.commit();
  } catch (const StoreError&) {
    store.roll_back();
    throw;
  }
}

void Batch::report_writes(bool stored) const {
  for (const Write& write : writes_) write.done(stored);
}

}  // namespace tilebout::server

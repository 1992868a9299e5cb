#include "server/core/runtime/read_queue.hpp"

namespace tilebout::server {
namespace {

bool is_unwanted(const Read& read) {
  return read.requester.client && read.requester.client->expired();
}

}  // namespace

void ReadQueue::add(Read read) {
  const auto [share, is_new] = shares_.try_emplace(read.requester.share);
  if (is_new) line_.emplace(least_used_, share->first);
  // Or a client could fill it by asking and hanging up.
  std::erase_if(share->second, is_unwanted);
  share->second.push_back(std::move(read));
}

std::optional<Read> ReadQueue::take() {
  while (!line_.empty()) {
    const auto turn = line_.extract(line_.begin());
    least_used_ = turn.key();
    std::deque<Read>& reads = shares_.at(turn.mapped());
    while (!reads.empty()) {
      Read read = std::move(reads.front());
      reads.pop_front();
      if (!is_unwanted(read)) return read;
    }
    shares_.erase(turn.mapped());
  }
  return std::nullopt;
}

void ReadQueue::finish(const Requester& requester, Duration took) {
  line_.emplace(least_used_ + took, requester.share);
}

}  // namespace tilebout::server

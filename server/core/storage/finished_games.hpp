#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "server/core/storage/store_reader.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server {

// What it takes a replay of the whole log to learn about a finished match. It has no names, which
// an operator can change.
struct FinishedGame {
  struct Move {
    std::uint8_t seat : 1;
    std::uint8_t direction : 3;  // The protocol's number for it.
  };

  std::vector<Move> moves;
  std::vector<std::uint32_t> times_ms;  // Of each move. Apart, since a pair would be padded.
  v1::Snapshot last_position;

  [[nodiscard]] std::size_t memory() const;

  // A spectator's.
  [[nodiscard]] v1::Snapshot last_view(const StoredMatch& match) const;
};

// Remembers the games that were last asked for, so that a popular one is replayed once.
// Thread-safe.
class FinishedGames {
 public:
  static constexpr std::size_t max_bytes = 32 << 20;

  // `match` has a result. Throws DamagedMatch or StoreError.
  [[nodiscard]] std::shared_ptr<const FinishedGame> of(const StoredMatch& match,
                                                       StoreReader& reader);

 private:
  struct Entry {
    MatchNumber match;
    std::shared_ptr<const FinishedGame> game;
  };

  [[nodiscard]] std::shared_ptr<const FinishedGame> recall(MatchNumber match);
  void remember(Entry entry);

  std::mutex mutex_;
  std::list<Entry> entries_;  // The last used first.
  std::unordered_map<MatchNumber, std::list<Entry>::iterator> by_match_;
  std::size_t bytes_ = 0;
};

}  // namespace tilebout::server

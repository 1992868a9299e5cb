#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/match.hpp"
#include "tests/support/memory_store.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::testing {

class Violation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, std::string_view otherwise, std::string_view subject = {}) {
  if (!holds) throw Violation{std::string{otherwise} + " " + std::string{subject}};
}

// Hears all that the server announces to anyone. Its methods throw Violation.
class Witness {
 public:
  // What one connection has been told.
  struct Ear {
    std::string match_id;
    std::uint32_t seq = 0;
  };

  // The matches whose rows were spoiled on purpose, each with its opening as it was.
  using Damaged = std::map<MatchNumber, server::stored::Opening>;

  void hear(Ear& ear, const v1::ServerMessage& message);

  // Often, so that it knows which node has lost which match.
  void note_owners(const MemoryStore& store);

  // As a node sends a snapshot or a delta.
  void check_speaker(MemoryStore& store, NodeId node, const std::string& match_id);

  // Between any two commits.
  static void check_seats(const MemoryStore& store, const Damaged& damaged);

  // Once everything has settled. A damaged match must only have ended, and count once if at all.
  void check(MemoryStore& store, const Damaged& damaged) const;

  [[nodiscard]] std::size_t deltas() const { return deltas_; }
  [[nodiscard]] std::size_t calls() const { return called_from_.size(); }

 private:
  struct Told {
    std::vector<v1::Delta> deltas;
    std::vector<v1::Snapshot> snapshots;
    std::set<std::string> results;
    std::set<NodeId> owners;
  };

  static void check_match(MemoryStore& store, const StoredMatch& match, const Told& told);
  static void check_ratings(MemoryStore& store);
  void check_series(MemoryStore& store, const std::string& id) const;

  std::map<std::string, Told> told_;
  std::multimap<std::string, v1::Series> series_told_;
  std::set<std::string> called_from_;  // The matches in which a player was called by the queue.
  std::size_t deltas_ = 0;
};

}  // namespace tilebout::testing

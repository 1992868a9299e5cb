#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/simulation/witness.hpp"

namespace tilebout::testing {

// Hears all that the server says of tournaments, and holds it and the stored rows against results
// that it works out afresh from the matches. It shares no code with the server's standings.
class TournamentWitness {
 public:
  void hear(const v1::ServerMessage& message);

  // Once everything has settled. Throws Violation.
  void check(MemoryStore& store, const Witness::Damaged& damaged) const;

  // These did all that they could to be there, so none may be a no-show.
  std::set<PlayerId> diligent;

 private:
  void check_told(const server::StoredTournament& tournament,
                  const std::vector<double>& points) const;

  std::set<std::string> ids_;
  std::multimap<std::string, v1::Standing> standings_;
  std::multimap<std::string, v1::Standing> final_standings_;
  std::multimap<std::string, v1::Pairing> pairings_;
  std::multimap<std::string, v1::TournamentState> ends_;
};

}  // namespace tilebout::testing

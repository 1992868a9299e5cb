#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/store/sql.hpp"

// A match's opening has its players' names, so that reading it needs no other row. These keep that
// true when a name changes.
namespace tilebout::server::sql::names_in_matches {

void set_in_live_matches(Connection& db, PlayerId player, const std::string& name);

// In the player's next few finished matches after that one. Gives the last, or nothing if there
// were fewer.
std::optional<MatchNumber> set_in_some_finished(Connection& db, PlayerId player,
                                                const std::string& name, MatchNumber after,
                                                int limit);

// A long history takes a while to rewrite. Until then a reader puts the new names in.
class UnfinishedRenames {
 public:
  // To be read before the matches are.
  explicit UnfinishedRenames(Connection& db);

  void apply_to(StoredMatch& match) const;

 private:
  std::map<PlayerId, std::string> names_;
};

}  // namespace tilebout::server::sql::names_in_matches

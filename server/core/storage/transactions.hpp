#pragma once

#include <optional>
#include <vector>

#include "server/core/storage/store.hpp"

// What it means to open, finish and recover a match, on any Store. Each runs in a transaction.
// Ratings are read and written there too, so each starts where the last one ended.
namespace tilebout::server::transactions {

// In any 24 hours, over all modes. Further matches between the two are played unrated.
inline constexpr int most_rated_matches_of_a_pair = 50;

// Fills in the time and the players' ratings, and has the last word on whether it is rated.
[[nodiscard]] StoredMatch open_match(Store& store, stored::Opening opening, WallTime now);

// For an opening whose commit reported failure, and may have been stored all the same. Afterwards
// the match is stored as aborted, and is in nobody's history.
void take_back_match(Store& store, stored::Opening opening, WallTime now);

struct Settlement {
  v1::Result result;
  BySeat<std::optional<Rating>> ratings;  // The new ones.
};

// Stores the result with both new ratings. A second call changes nothing.
[[nodiscard]] Settlement finish_match(Store& store, StoredMatch match, WallTime now);

// Ends a match that cannot go on, so that it troubles no other, and keeps its rows for the
// operator. It counts for nothing. Returns the result that stands, which is an earlier one if there
// is one.
v1::Result set_aside(Store& store, MatchNumber match);

// For a server that starts alone. Returns the unfinished matches, damaged ones too, and saves what
// the journal has of each, so that `saved_log` gives all of it. The runs that were in
// rooms are saved and freed.
[[nodiscard]] std::vector<StoredMatch> recover_matches(Store& store);

// A pairing's result and the end of its event are stored together.
void change_tournament(Store& store, const TournamentChange& change);

// All that a lobby begins with, after a restart and after a move to another node alike.
struct SavedLobby {
  std::vector<StoredMatch> matches;  // The live ones.
  std::vector<StoredChallenge> challenges;
  std::vector<StoredEvent> events;
  std::vector<StoredTournament> tournaments;
};

// `live` has just been read. So a match of an event is either among those, or has its result.
[[nodiscard]] SavedLobby load_lobby(Store& store, std::vector<StoredMatch> live);

}  // namespace tilebout::server::transactions

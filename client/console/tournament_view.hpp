#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/console/live_view.hpp"
#include "tilebout/v1/tournament.pb.h"

namespace tilebout::console {

// What an entrant sees between two matches.
struct TournamentPicture {
  const v1::Tournament& tournament;  // Empty until the server has described it.
  MatchTime age{};
  std::optional<v1::Standing> own;

  Line next;               // What the player waits for, or a question.
  std::vector<Line> news;  // Trouble, and how the last match or the series stands.
  std::string keys;        // Besides those that watch, show the rules and go to the lobby.
  bool asks = false;       // `next` is a question, so only `keys` are shown.
};

// The match that the key with this digit watches. Empty if there is none.
[[nodiscard]] std::string match_numbered(const v1::Tournament& tournament, int number);

// In a small window it leaves out the least needed lines and columns first.
void draw_tournament(Canvas& canvas, const TournamentPicture& picture);

// For the other screens: what comes next in the player's tournament. Empty if there is none, and in
// a match unless a pairing waits.
[[nodiscard]] Line entry_line(const LiveView& live, Instant now);

}  // namespace tilebout::console

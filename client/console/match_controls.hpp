#pragma once

#include "client/console/key_limit.hpp"
#include "client/console/match_view.hpp"
#include "client/core/participant.hpp"

namespace tilebout::console {

// The player's moves in their own match, and the words that go with them.
class MatchControls {
 public:
  // Does nothing unless the key is a move and the player's match is in play.
  void move(client::Participant& me, Key pressed, Instant now);

  // The keys, whose move it is, and any warning. The player must have a seat.
  void add_to(MatchPicture& picture, const client::Participant& me, Instant now) const;

 private:
  KeyLimit key_limit_;
};

}  // namespace tilebout::console

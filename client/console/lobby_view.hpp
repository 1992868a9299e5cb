#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/console/match_view.hpp"
#include "client/core/address.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::console {

// What the player has chosen to play. A series needs a friend or a house bot.
struct Terms {
  v1::Rules rules;
  std::uint32_t first_to = 0;  // 0 for a single match.
  std::uint32_t rules_version = newest_rules_version;
};

// Nothing if they are not allowed, or not known yet.
[[nodiscard]] std::optional<Rules> rules_in(const Terms& terms);
[[nodiscard]] std::optional<Rules> rules_in(const v1::Status::Invitation& invitation);

// All that a player outside a match waits for, and the words around it.
struct LobbyPicture {
  const v1::Status& status;
  const client::Address& server;
  std::optional<v1::Player> you;  // Absent until the server has answered.
  Terms terms;
  bool offline = false;
  MatchTime sought_for{};

  std::vector<Line> news;  // Trouble, and how the last match or series went.
  Line prompt;             // A question, or a code being typed. It is shown in place of the status.
  std::string keys;        // In place of the usual ones.
};

// What the cancel key ends, and its label.
struct Cancellable {
  v1::Activity activity;
  std::string label;
};

// Of all that stands, the one that is easiest to ask for again.
[[nodiscard]] std::optional<Cancellable> first_to_cancel(const v1::Status& status);

// Whether the challenge is one for these terms.
[[nodiscard]] bool is_for(const v1::Status::Challenge& challenge, const Terms& terms);

// As in "bob has accepted your code, and is waiting." Empty if nobody is.
[[nodiscard]] std::string who_waits_on(const v1::Status::Challenge& challenge);

enum class LobbyQuestion : std::uint8_t { none, resign, leave_series, replace_code };

[[nodiscard]] Line prompt_for(LobbyQuestion question, const v1::Status& status, bool in_a_series);

// What the player has given up while offline. Empty if nothing.
[[nodiscard]] Line unsent_line(std::optional<v1::Activity> cancelled, bool resigning);

// To the picture of a match that has ended.
void add_rematch_and_keys(MatchPicture& picture, const v1::Status& status);

// In a small window it leaves out the least needed lines first.
void draw_lobby(Canvas& canvas, const LobbyPicture& picture);

}  // namespace tilebout::console

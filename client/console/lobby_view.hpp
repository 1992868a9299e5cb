#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/console/lobby_terms.hpp"
#include "client/console/match_view.hpp"
#include "client/core/address.hpp"
#include "tilebout/v1/http.pb.h"
#include "tilebout/v1/server.pb.h"

namespace tilebout::console {

// All that a player outside a match waits for, and the words around it.
struct LobbyPicture {
  const v1::Status& status;
  const client::Address& server;
  std::optional<v1::Player> you;  // Absent until the server has answered.
  Terms terms;
  bool offline = false;
  MatchTime sought_for{};
  std::optional<v1::Crowd> crowd;

  std::vector<Line> news;  // Trouble, and how the last match or series went.
  Line prompt;             // A question, or a code being typed. It is shown in place of the status.
  std::string keys;        // In place of the usual ones.
  std::string server_name;
  std::string notice;
};

// What the cancel key ends, and its label.
struct Cancellable {
  v1::Activity activity;
  std::string label;
};

// Of all that stands, the one that is easiest to ask for again.
[[nodiscard]] std::optional<Cancellable> first_to_cancel(const v1::Status& status);

// As in "bob has accepted your code, and is waiting." Empty if nobody is.
[[nodiscard]] std::string who_waits_on(const v1::Status::Challenge& challenge);

// A line to leave in the terminal of a named player who quits. Empty if there is no challenge.
[[nodiscard]] std::string what_stays_open(const v1::Status::Challenge& challenge,
                                          const v1::Player& you);

enum class LobbyQuestion : std::uint8_t { none, resign, leave_series, replace_code };

[[nodiscard]] Line prompt_for(LobbyQuestion question, const v1::Status& status, bool in_a_series);

// What the player has given up while offline. Empty if nothing.
[[nodiscard]] Line unsent_line(std::optional<v1::Activity> cancelled, bool resigning);

// In one line, what a player who is at another screen waits for or should come back to. It may be
// empty.
[[nodiscard]] Line wait_line(const v1::Status& status, MatchTime sought_for);

// To the picture of a match that has ended.
void add_rematch_and_keys(MatchPicture& picture, const v1::Status& status, bool offers_review);

// In a small window it leaves out the least needed lines first.
void draw_lobby(Canvas& canvas, const LobbyPicture& picture);

}  // namespace tilebout::console

#include "client/core/pairing_wording.hpp"

#include <fmt/format.h>

#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

// Empty unless more than one match has been played.
std::string series_score_in(const v1::Pairing& pairing) {
  if (pairing.wins_size() != 2 || pairing.match_ids_size() < 2) return {};
  const int first = pairing.winner() == 0 ? 0 : 1;
  return fmt::format(" {}-{}", pairing.wins(first), pairing.wins(1 - first));
}

}  // namespace

bool has_ended(const v1::Pairing& pairing) {
  return pairing.state() != v1::PAIRING_STATE_WAITING &&
         pairing.state() != v1::PAIRING_STATE_PLAYING;
}

std::string players_of(const v1::Pairing& pairing) {
  std::string text;
  for (const v1::Player& player : pairing.players()) {
    text += (text.empty() ? "" : " - ") + name_of(player);
  }
  return text;
}

std::string outcome_of(const v1::Pairing& pairing) {
  const bool won = pairing.has_winner() && pairing.winner() < 2 && pairing.players_size() == 2;
  const std::string wins =
      won ? name_of(pairing.players(static_cast<int>(pairing.winner()))) + " wins" : "";
  switch (pairing.state()) {
    case v1::PAIRING_STATE_WAITING: return "waiting" + series_score_in(pairing);
    case v1::PAIRING_STATE_PLAYING: return "being played" + series_score_in(pairing);
    case v1::PAIRING_STATE_PLAYED: return (won ? wins : "drawn") + series_score_in(pairing);
    case v1::PAIRING_STATE_FORFEIT: return won ? wins + " by forfeit" : "both forfeit";
    case v1::PAIRING_STATE_BYE:
      return !pairing.points().empty() && pairing.points(0) == 0 ? "sits out" : "a bye";
    case v1::PAIRING_STATE_LATE_ENTRY: return "half a point for a late entry";
    case v1::PAIRING_STATE_VOID: return "does not count";
    default: break;
  }
  return "ended";
}

std::string match_ids_of(const v1::Pairing& pairing) {
  std::string text;
  for (const std::string& id : pairing.match_ids()) {
    text += (text.empty() ? "" : " ") + wire::printable(id);
  }
  return text;
}

}  // namespace tilebout::client

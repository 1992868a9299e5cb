#include "client/core/wording.hpp"

#include <fmt/format.h>

#include <cmath>

#include "client/core/invitation_wording.hpp"
#include "client/core/mirror.hpp"
#include "engine/modes/definition.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr std::size_t longest_name = 24;

// Both give nothing for a reason that no such result can have.
std::optional<std::string> why_drawn(EndReason reason) {
  switch (reason) {
    case EndReason::idle: return "both stopped moving";
    case EndReason::time: return "equal scores when time ran out";
    case EndReason::locked: return "equal scores with no moves left";
    case EndReason::target:
    case EndReason::resigned:
    case EndReason::forfeit:
    case EndReason::aborted: break;
  }
  return std::nullopt;
}

std::optional<std::string> why_won(const Outcome& outcome, const Rules& rules,
                                   const std::string& winner, const std::string& loser) {
  const ModeWording& wording = definition_of(rules).wording;
  const Win win{rules, outcome.at, winner, loser};
  switch (outcome.reason) {
    case EndReason::target: return wording.won_by_target(win);
    case EndReason::locked: return wording.won_by_lock(win);
    case EndReason::time: return wording.won_by_time(win);
    case EndReason::idle: return loser + " did not move in time";
    case EndReason::resigned: return loser + " resigned";
    case EndReason::forfeit: return loser + " forfeited";
    case EndReason::aborted: break;
  }
  return std::nullopt;
}

std::string sentence(const std::string& lead, const std::optional<std::string>& why) {
  return lead + (why ? ": " + *why : "") + ".";
}

}  // namespace

std::string name_of(const v1::Player& player) {
  return wire::printable(player.name(), longest_name);
}

std::string name_and_rating(const v1::Player& player) {
  return name_of(player) + (player.has_rating() ? " " + rating_text(player.rating()) : "");
}

std::string rating_text(const v1::Rating& rating) {
  return fmt::format("{:.0f}{}", rating.value(), rating.provisional() ? "?" : "");
}

std::string title_of(const Rules& rules) {
  const ModeTraits& mode = traits_of(rules.mode);
  std::string title{mode.name};
  title.front() = static_cast<char>(title.front() - 'a' + 'A');
  if (rules.target_tile) title += fmt::format(" to {}", *rules.target_tile);
  if (rules.board_size != mode.standard.board_size) {
    title += fmt::format(" on {0}x{0}", rules.board_size);
  }
  return title;
}

std::string goal_of(const Rules& rules) { return definition_of(rules).wording.goal(rules); }

std::string verdict_of(const v1::MatchInfo& info, const v1::Result& result,
                       std::optional<Seat> you) {
  if (is_set_aside(result)) return "Aborted: the server set the match aside as damaged.";
  const auto rules = wire::rules_of(info);
  const auto outcome = wire::outcome_from(result);
  if (!rules || !outcome || info.players_size() != 2) return "The match is over.";
  if (result.has_no_start()) return sentence("Aborted", why_no_start(info, result.no_start(), you));
  if (outcome->reason == EndReason::aborted) return "Aborted: a player left or never came.";
  if (!outcome->winner) return sentence("A draw", why_drawn(outcome->reason));

  const auto called = [&](Seat seat) {
    return seat == you ? "you" : name_of(info.players(index_of(seat)));
  };
  const Seat winner = *outcome->winner;
  std::string lead = called(winner) + " wins";
  if (you) lead = winner == you ? "You win" : "You lose";
  auto why = why_won(*outcome, *rules, called(winner), called(other(winner)));
  if (why && result.has_forfeit_cause())
    *why += " because " + wire::printable(result.forfeit_cause());
  return sentence(lead, why);
}

std::string rating_change_of(const v1::Result& result, Seat seat) {
  if (result.rating_changes_size() != 2) return {};
  const v1::RatingChange& change = result.rating_changes(index_of(seat));
  const double before = std::round(change.before());
  const double after = std::round(change.after());
  return fmt::format("{:.0f} -> {:.0f} ({:+.0f})", before, after, after - before);
}

std::string fairness_of(const std::optional<Difference>& difference) {
  if (!difference) return "Verified: every tile came from the committed seed.";
  return "NOT VERIFIED: " + difference->message;
}

std::string set_aside_notice(const std::string& match_id) {
  return fmt::format("The server set match {} aside as damaged. It counts for nobody.",
                     wire::printable(match_id));
}

std::string challenge_link(const Address& server, const std::string& code) {
  return server.url() + "/#/join/" + wire::printable(code);
}

std::string cannot_reach(const Address& server, const std::string& cause) {
  const bool hung_up = cause == "end of stream" || cause == "Connection reset by peer";
  return fmt::format("cannot reach {}: {}{}", server.authority(), cause,
                     hung_up && !server.tls ? "; if it uses TLS, put https:// before it" : "");
}

std::string cause_of_refusal(unsigned status, std::string_view body) {
  v1::Error error;
  if (!wire::from_json(body, wire::UnknownKeys::ignore, error) && !error.message().empty()) {
    return wire::printable(error.message());
  }
  return "it answers with HTTP status " + std::to_string(status);
}

std::string clock_text(MatchTime time, int decimals) {
  const auto ms = std::max<MatchTime::rep>(time.count(), 0);
  const std::string whole = fmt::format("{}:{:02}", ms / 60'000, ms / 1'000 % 60);
  return decimals == 0 ? whole : whole + fmt::format(".{:03}", ms % 1'000).substr(0, 1 + decimals);
}

}  // namespace tilebout::client

#include "client/core/tournament_wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "client/core/invitation_wording.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr std::size_t most_winners_named = 3;

// As in "45 s", "4:05" or "26 h 5 min". It stops at "0 s".
std::string time_left_text(std::uint32_t in_ms, MatchTime age) {
  using namespace std::chrono_literals;
  const auto left = std::max(std::chrono::ceil<std::chrono::seconds>(MatchTime{in_ms} - age), 0s);
  if (left <= 1min) return fmt::format("{} s", left.count());
  return left < 1h ? clock_text(left) : fmt::format("{} h {} min", left / 1h, left % 1h / 1min);
}

std::string ordinal(std::uint32_t number) {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const bool plain = number % 10 >= endings.size() || number % 100 / 10 == 1;
  return std::to_string(number) + endings.at(plain ? 0 : number % 10);
}

std::string why_cancelled(v1::TournamentEnd end) {
  switch (end) {
    case v1::TOURNAMENT_END_HOST: return "The host cancelled the tournament.";
    case v1::TOURNAMENT_END_OPERATOR: return "The server's operator cancelled the tournament.";
    case v1::TOURNAMENT_END_TOO_FEW: return "The tournament is cancelled: too few had entered.";
    case v1::TOURNAMENT_END_EXPIRED: return "The tournament is cancelled: it was never started.";
    default: break;
  }
  return "The tournament is cancelled.";
}

std::string winners_of(const v1::Tournament& tournament) {
  std::vector<std::string> names;
  for (const v1::Standing& standing : tournament.standings()) {
    if (standing.rank() == 1 && standing.points() > 0) names.push_back(name_of(standing.player()));
  }
  if (names.empty()) return "The tournament is over, and nobody has scored.";
  if (names.size() == 1) return names.front() + " wins the tournament.";
  const bool all_named = names.size() <= most_winners_named;
  const std::string last = all_named ? names.back() : "others";
  names.resize(all_named ? names.size() - 1 : most_winners_named);
  return fmt::format("{} and {} share first place.", fmt::join(names, ", "), last);
}

std::string wait_for_round(const v1::Entry& entry) {
  const bool sits_out = entry.format() == v1::TOURNAMENT_FORMAT_ROUND_ROBIN;
  const std::string bye = !entry.bye() ? "" : sits_out ? "You sit out. " : "You have a bye. ";
  if (entry.format() == v1::TOURNAMENT_FORMAT_KNOCKOUT) {
    return bye + "Your next opponent is not decided yet.";
  }
  if (entry.unfinished() == 0) return bye + "The next round is being paired.";
  return fmt::format("{}Round {} waits for {}.", bye, entry.round(),
                     counted(entry.unfinished(), "more result"));
}

std::string wait_for_return(const v1::Entry& entry) {
  if (entry.standing().state() == v1::ENTRANT_STATE_NO_SHOW) {
    return "You missed a match, and are withdrawn until you return.";
  }
  return is_timed(entry.format()) ? "You have paused." : "You have withdrawn.";
}

std::string why_nothing_is_next(const v1::Entry& entry) {
  if (entry.state() == v1::TOURNAMENT_STATE_CANCELLED) return why_cancelled({});
  if (entry.standing().state() == v1::ENTRANT_STATE_REMOVED) return "You have been removed.";
  if (entry.state() == v1::TOURNAMENT_STATE_FINISHED) return "The tournament is over.";
  const bool is_out = entry.format() == v1::TOURNAMENT_FORMAT_KNOCKOUT &&
                      entry.standing().state() != v1::ENTRANT_STATE_ACTIVE;
  return std::string{is_out ? "You are out." : "You have nothing more to play."} +
         (entry.unfinished() > 0 ? " Others are still playing." : "");
}

}  // namespace

std::string tournament_id_in(std::string_view typed) {
  return code_in(typed, typed.find("/tournaments/") == std::string::npos ? "/t/" : "/tournaments/");
}

std::string tournament_link(const Address& server, const std::string& id) {
  return server.url() + "/#/t/" + wire::printable(id);
}

std::string server_flag(const Address& server) {
  return server.url() == Address{}.url() ? "" : " --server " + server.url();
}

bool is_over(v1::TournamentState state) {
  return state == v1::TOURNAMENT_STATE_FINISHED || state == v1::TOURNAMENT_STATE_CANCELLED;
}

bool is_timed(v1::TournamentFormat format) {
  return format == v1::TOURNAMENT_FORMAT_ARENA || has_runs(format);
}

bool has_runs(v1::TournamentFormat format) { return format == v1::TOURNAMENT_FORMAT_TIME_ATTACK; }

std::string goal_of(const v1::TournamentSettings& settings) {
  const std::uint32_t tile = settings.target_tile();
  return fmt::format("{} on {}", tile > 0 ? fmt::format("Least time to {}", tile) : "Best score",
                     wire::printable(settings.board(), 8));
}

std::string name_of(v1::TournamentFormat format) {
  switch (format) {
    case v1::TOURNAMENT_FORMAT_ARENA: return "Arena";
    case v1::TOURNAMENT_FORMAT_SWISS: return "Swiss";
    case v1::TOURNAMENT_FORMAT_ROUND_ROBIN: return "Round robin";
    case v1::TOURNAMENT_FORMAT_KNOCKOUT: return "Knockout";
    case v1::TOURNAMENT_FORMAT_TIME_ATTACK: return "Time attack";
    default: break;
  }
  return "Tournament";
}

std::string description_of(const v1::TournamentSettings& settings) {
  std::string text = name_of(settings.format());
  if (settings.eligibility() == v1::ELIGIBILITY_PEOPLE) text += " for people";
  if (settings.eligibility() == v1::ELIGIBILITY_BOTS) text += " for bots";
  return text + ": " +
         (has_runs(settings.format()) ? goal_of(settings)
                                      : title_of(settings.rules(), settings.first_to())) +
         (settings.rated() ? ", rated" : "") + (settings.unlisted() ? ", unlisted" : "");
}

std::string progress_of(const v1::Tournament& tournament, MatchTime age) {
  if (tournament.state() == v1::TOURNAMENT_STATE_FINISHED) {
    if (tournament.end() == v1::TOURNAMENT_END_HOST) return "Finished early";
    return tournament.end() == v1::TOURNAMENT_END_NO_PAIRING ? "Finished, none to pair"
                                                             : "Finished";
  }
  if (tournament.state() == v1::TOURNAMENT_STATE_CANCELLED) return "Cancelled";
  if (tournament.state() == v1::TOURNAMENT_STATE_OPEN) {
    return tournament.has_starts_in_ms()
               ? "Starts in " + time_left_text(tournament.starts_in_ms(), age)
               : "Open";
  }
  if (tournament.end() != v1::TOURNAMENT_END_UNSPECIFIED) {
    return has_runs(tournament.settings().format()) ? "Counting" : "Last matches";
  }
  std::string text = "Running";
  if (tournament.has_ends_in_ms()) text = time_left_text(tournament.ends_in_ms(), age) + " left";
  if (tournament.rounds() > 0 && tournament.round() > 0) {
    text = fmt::format("Round {} of {}", tournament.round(), tournament.rounds());
  }
  return text + (tournament.held() ? ", held" : "");
}

std::string conclusion_of(const v1::Tournament& tournament) {
  if (tournament.state() == v1::TOURNAMENT_STATE_CANCELLED) return why_cancelled(tournament.end());
  return tournament.state() == v1::TOURNAMENT_STATE_FINISHED ? winners_of(tournament) : "";
}

std::string round_name(v1::TournamentFormat format, std::uint32_t round, std::uint32_t rounds) {
  constexpr std::array last_rounds{"Final", "Semi-finals", "Quarter-finals"};
  const bool is_named = format == v1::TOURNAMENT_FORMAT_KNOCKOUT && round <= rounds &&
                        rounds - round < last_rounds.size();
  return is_named ? last_rounds.at(rounds - round) : fmt::format("Round {}", round);
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string place_of(const v1::Standing& standing, std::uint32_t entrants) {
  return fmt::format("{} of {} {}", ordinal(standing.rank()), entrants,
                     standing.has_time_ms() ? "in " + run_time_text(RunTime{standing.time_ms()})
                                            : "with " + counted(standing.points(), "point"));
}

std::string next_for(const v1::Entry& entry, MatchTime age, bool busy) {
  const std::string opponent = name_of(entry.opponent());
  const std::string in = entry.has_in_ms() ? " in " + time_left_text(entry.in_ms(), age) : "";
  switch (entry.next()) {
    case v1::Entry::NEXT_START:
      return in.empty() ? "It starts when the host says." : "It starts" + in + ".";
    case v1::Entry::NEXT_MATCH:
      return (entry.format() == v1::TOURNAMENT_FORMAT_ARENA
                  ? "Next"
                  : round_name(entry.format(), entry.round(), entry.rounds())) +
             ": you play " + opponent + (MatchTime{entry.in_ms()} > age ? in : "") + ".";
    case v1::Entry::NEXT_ARRIVAL:
      if (busy)
        return opponent + " is waiting for you." + (in.empty() ? "" : " You forfeit" + in + ".");
      return "Waiting for " + opponent + (in.empty() ? "." : ", who forfeits" + in + ".");
    case v1::Entry::NEXT_RESULT: return "Your match against " + opponent + " is on.";
    case v1::Entry::NEXT_ROUND: return wait_for_round(entry);
    case v1::Entry::NEXT_OPPONENT: return "Waiting for an opponent to be free.";
    case v1::Entry::NEXT_RUNS: return "Play as many runs as you like. It ends" + in + ".";
    case v1::Entry::NEXT_HOST: return "The host holds the next round.";
    case v1::Entry::NEXT_RETURN: return wait_for_return(entry);
    case v1::Entry::NEXT_NOTHING: return why_nothing_is_next(entry);
    default: break;
  }
  return "Waiting for your next match.";
}

std::string tournament_round_of(const v1::MatchInfo& info) {
  if (!info.has_tournament()) return {};
  const std::uint32_t round = info.tournament().round();
  return round > 0 ? fmt::format("tournament round {}", round) : "an arena";
}

}  // namespace tilebout::client

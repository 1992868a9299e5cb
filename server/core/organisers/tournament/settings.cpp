#include "server/core/organisers/tournament/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "engine/run.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/organisers/match_request.hpp"
#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

using Fault = std::optional<std::string>;

constexpr std::chrono::minutes usual_duration{30};

Fault fault_in_title(const std::string& title) {
  const std::u32string points = wire::code_points(title);
  if (points.empty() || points.size() > limits::title_characters) {
    return fmt::format("a title has 1 to {} characters", limits::title_characters);
  }
  if (wire::printable(title) != title) {
    return "a title is one line of text, with no control characters";
  }
  std::string first;
  wire::append_utf8(points.front(), first);
  const auto unseen = wire::invisible_in(first);
  return unseen ? Fault{"a title cannot begin with the invisible " + *unseen} : std::nullopt;
}

Fault fault_in_length(const v1::TournamentSettings& full, const Format::Traits& format) {
  const std::chrono::milliseconds duration{full.duration_ms()};
  if (format.is_timed &&
      (duration < std::chrono::seconds{1} || duration > limits::longest_duration)) {
    return fmt::format("{} lasts from a second to {} hours", format.name,
                       limits::longest_duration.count());
  }
  if (!format.is_timed && full.duration_ms() > 0) {
    return fmt::format("only an arena or a time attack has a set duration, and this is {}",
                       format.name);
  }
  if (!format.takes_rounds && full.rounds() > 0) {
    return fmt::format("only a Swiss has a set number of rounds, and this is {}", format.name);
  }
  if (full.rounds() > limits::swiss_rounds) {
    return fmt::format("a Swiss has 1 to {} rounds", limits::swiss_rounds);
  }
  if (format.is_timed && full.first_to() > 0) {
    return fmt::format("{} has {}, and no series", format.name,
                       format.has_runs ? "solo runs" : "single matches");
  }
  return std::nullopt;
}

// Each fills in what the entrants play, or says why it is not allowed.
Fault fill_in_runs(stored::TournamentRow& row) {
  v1::TournamentSettings& full = *row.mutable_settings();
  if (full.rules().ByteSizeLong() > 0) {
    return "a time attack has solo runs on a board, and no mode or other rules of a match";
  }
  if (full.rated()) return "a time attack cannot be rated, since it has no matches";
  const RunBoard* board =
      full.board().empty() ? run_boards.data() : run_board_named(wire::lower_case(full.board()));
  if (board == nullptr) return no_such_run_board();
  if (full.target_tile() > 0 && std::ranges::count(board->milestones, full.target_tile()) == 0) {
    return fmt::format("the target on {} is one of {}", board->name,
                       fmt::join(board->milestones, ", "));
  }
  full.clear_rules();
  full.set_board(std::string{board->name});
  row.set_rules_version(rules_version);
  return std::nullopt;
}

Fault fill_in_matches(stored::TournamentRow& row, const Settings& settings) {
  v1::TournamentSettings& full = *row.mutable_settings();
  if (!full.board().empty() || full.target_tile() > 0) {
    return "only a time attack has a run's board or target: those of matches are in the rules";
  }
  const auto match = MatchRequest::checked(full.rules(), full.first_to(), settings);
  if (!match) return match.error().message();
  const auto rules =
      wire::requested_rules(full.rules(), settings.move_interval, newest_rules_version);
  if (!rules) return rules.error().message;
  if (full.rated() && !is_standard(*rules)) return "a rated tournament needs the standard rules";
  *full.mutable_rules() = wire::to_wire(*rules);
  row.set_rules_version(rules->version);
  return std::nullopt;
}

Fault fault_in_start(const google::protobuf::Timestamp& start, WallTime now) {
  const auto this_second = std::chrono::floor<std::chrono::seconds>(now.time_since_epoch());
  if (start.seconds() < this_second.count() || start.nanos() < 0 ||
      start.nanos() >= std::nano::den) {
    return "the time of the start has passed, by the server's clock";
  }
  if (start.seconds() > (this_second + limits::start_ahead).count()) {
    return fmt::format("the start can be at most {} days ahead", limits::start_ahead.count());
  }
  return std::nullopt;
}

Fault fault_in(const v1::TournamentSettings& full, const Format::Traits& format, WallTime now) {
  if (!v1::Eligibility_IsValid(full.eligibility())) return "it is for people, bots or all";
  if (Fault fault = fault_in_title(full.title())) return fault;
  if (Fault fault = fault_in_length(full, format)) return fault;
  if (full.rated() && full.eligibility() == v1::ELIGIBILITY_ALL) {
    return "a rated tournament is for people or for bots, since they rank apart";
  }
  return full.has_starts_at() ? fault_in_start(full.starts_at(), now) : std::nullopt;
}

}  // namespace

Result<stored::TournamentRow, v1::Error> first_row_for(const v1::TournamentSettings& asked,
                                                       const Settings& settings, WallTime now) {
  stored::TournamentRow row;
  row.set_created_at(to_stored(now));
  v1::TournamentSettings& full = *row.mutable_settings() = asked;
  full.DiscardUnknownFields();
  full.set_title(std::string{wire::trimmed(asked.title())});
  if (full.format() == v1::TOURNAMENT_FORMAT_UNSPECIFIED)
    full.set_format(v1::TOURNAMENT_FORMAT_SWISS);
  if (full.eligibility() == v1::ELIGIBILITY_UNSPECIFIED) full.set_eligibility(v1::ELIGIBILITY_ALL);
  const Format* format = find_format(full.format());
  if (format == nullptr) {
    return make_error(v1::ERROR_CODE_BAD_RULES,
                      "the formats are arena, Swiss, round robin, knockout and time attack");
  }
  if (format->traits.is_timed && full.duration_ms() == 0) {
    full.set_duration_ms(wire::to_wire(MatchTime{usual_duration}));
  }
  Fault fault = format->traits.has_runs ? fill_in_runs(row) : fill_in_matches(row, settings);
  if (!fault) fault = fault_in(full, format->traits, now);
  if (fault) return make_error(v1::ERROR_CODE_BAD_RULES, std::move(*fault));
  return row;
}

std::optional<Rules> rules_in(const stored::TournamentRow& row) {
  if (!row.settings().has_rules()) return std::nullopt;
  v1::MatchInfo info;
  *info.mutable_rules() = row.settings().rules();
  info.set_rules_version(row.rules_version());
  const auto rules = wire::rules_of(info);
  return rules ? std::optional{*rules} : std::nullopt;
}

std::optional<WallTime> starts_at(const StoredTournament& tournament) {
  const v1::TournamentSettings& settings = tournament.settings();
  if (tournament.state != v1::TOURNAMENT_STATE_OPEN || !settings.has_starts_at())
    return std::nullopt;
  return stored_time(
      google::protobuf::util::TimeUtil::TimestampToMilliseconds(settings.starts_at()));
}

std::optional<WallTime> closes_at(const StoredTournament& tournament) {
  const bool goes_on = tournament.state == v1::TOURNAMENT_STATE_RUNNING && !tournament.is_closed();
  if (!goes_on || !format_of(tournament).traits.is_timed) return std::nullopt;
  return tournament.deadline();
}

}  // namespace tilebout::server::tournament

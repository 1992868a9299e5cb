#include "server/core/organisers/tournament/settings.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/organisers/match_request.hpp"
#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

using Fault = std::optional<std::string>;

constexpr std::chrono::minutes usual_arena_time{30};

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
  if (format.is_timed && (duration < std::chrono::seconds{1} || duration > limits::arena_time)) {
    return fmt::format("an arena lasts from a second to {} hours", limits::arena_time.count());
  }
  if (!format.is_timed && full.duration_ms() > 0) {
    return fmt::format("only an arena has a set duration, and this is {}", format.name);
  }
  if (!format.takes_rounds && full.rounds() > 0) {
    return fmt::format("only a Swiss has a set number of rounds, and this is {}", format.name);
  }
  if (full.rounds() > limits::swiss_rounds) {
    return fmt::format("a Swiss has 1 to {} rounds", limits::swiss_rounds);
  }
  if (format.is_timed && full.first_to() > 0) return "an arena has single matches, and no series";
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

Fault fault_in(const v1::TournamentSettings& full, const Rules& rules, WallTime now) {
  const Format* format = find_format(full.format());
  if (format == nullptr) return "the formats are arena, Swiss, round robin and knockout";
  if (!v1::Eligibility_IsValid(full.eligibility())) return "it is for people, bots or all";
  if (Fault fault = fault_in_title(full.title())) return fault;
  if (Fault fault = fault_in_length(full, format->traits)) return fault;
  if (full.rated() && !is_standard(rules)) return "a rated tournament needs the standard rules";
  if (full.rated() && full.eligibility() == v1::ELIGIBILITY_ALL) {
    return "a rated tournament is for people or for bots, since they rank apart";
  }
  return full.has_starts_at() ? fault_in_start(full.starts_at(), now) : std::nullopt;
}

}  // namespace

Result<stored::TournamentRow, v1::Error> first_row_for(const v1::TournamentSettings& asked,
                                                       const Settings& settings, WallTime now) {
  const auto match = MatchRequest::checked(asked.rules(), asked.first_to(), settings);
  if (!match) return match.error();
  const auto rules =
      wire::requested_rules(asked.rules(), settings.move_interval, newest_rules_version);
  if (!rules) return make_error(v1::ERROR_CODE_BAD_RULES, rules.error().message);

  stored::TournamentRow row;
  row.set_created_at(to_stored(now));
  row.set_rules_version(rules->version);
  v1::TournamentSettings& full = *row.mutable_settings() = asked;
  full.DiscardUnknownFields();
  full.set_title(std::string{wire::trimmed(asked.title())});
  *full.mutable_rules() = wire::to_wire(*rules);
  if (full.format() == v1::TOURNAMENT_FORMAT_UNSPECIFIED)
    full.set_format(v1::TOURNAMENT_FORMAT_SWISS);
  if (full.eligibility() == v1::ELIGIBILITY_UNSPECIFIED) full.set_eligibility(v1::ELIGIBILITY_ALL);
  if (full.format() == v1::TOURNAMENT_FORMAT_ARENA && full.duration_ms() == 0) {
    full.set_duration_ms(wire::to_wire(MatchTime{usual_arena_time}));
  }
  if (Fault fault = fault_in(full, *rules, now)) {
    return make_error(v1::ERROR_CODE_BAD_RULES, std::move(*fault));
  }
  return row;
}

std::optional<Rules> rules_in(const stored::TournamentRow& row) {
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
  const bool pairs = tournament.state == v1::TOURNAMENT_STATE_RUNNING && !tournament.is_closed();
  if (!pairs || !format_of(tournament).traits.is_timed) return std::nullopt;
  return stored_time(tournament.row.started_at() + tournament.settings().duration_ms());
}

}  // namespace tilebout::server::tournament

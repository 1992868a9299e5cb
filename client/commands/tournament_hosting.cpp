#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <limits>

#include "client/commands/solo.hpp"
#include "client/commands/tournament.hpp"
#include "client/core/failure.hpp"
#include "client/core/participant.hpp"
#include "client/core/random_bytes.hpp"
#include "client/core/tournament_routes.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::commands {
namespace {

constexpr std::chrono::seconds time_for_an_answer{30};
constexpr std::size_t creation_key_bytes = 16;

struct HostsAnswer {
  std::string name;        // As the server spells it.
  std::string created_id;  // After a CreateTournament.
};

// Makes one request on a host's connection, again after any reconnection, until it is answered.
HostsAnswer ask_as_host(const MatchFlags& who, const v1::ClientMessage& request) {
  if (who.name.empty() && who.token_file.empty()) throw client::Failure{"--name is required"};
  client::ClientOptions options = options_of(who, false);
  options.as_host = true;
  client::Client connection{options};
  client::Participant me{[&](const v1::ClientMessage& message) { connection.send(message); }};
  me.ask(request);

  HostsAnswer answer;
  const client::Instant deadline = std::chrono::steady_clock::now() + time_for_an_answer;
  while (!me.settled() || (request.has_create_tournament() && answer.created_id.empty())) {
    const client::Instant now = std::chrono::steady_clock::now();
    if (now >= deadline) {
      throw client::Failure{"the server has not answered, and may or may not have done it"};
    }
    const auto notice = connection.next(std::chrono::ceil<MatchTime>(deadline - now));
    if (!notice) continue;
    me.handle(*notice, now);
    if (me.refusal()) throw client::Failure{wire::printable(me.refusal()->message())};
    if (const auto* message = std::get_if<v1::ServerMessage>(&*notice);
        message != nullptr && message->has_tournament_created()) {
      answer.created_id = wire::printable(message->tournament_created().tournament_id());
    }
  }
  answer.name = client::name_of(me.player().value());
  return answer;
}

std::int64_t milliseconds_in(double minutes) { return std::llround(minutes * 60'000); }

void check_fit_of(const MatchFlags& who, const TournamentFlags& flags) {
  const bool is_arena = flags.format == v1::TOURNAMENT_FORMAT_ARENA;
  const bool has_runs = client::has_runs(flags.format);
  if (flags.minutes && !client::is_timed(flags.format)) {
    throw client::Failure{"--minutes is only for --format arena or time-attack"};
  }
  if (!flags.board.empty() && !has_runs) {
    throw client::Failure{"--board is only for --format time-attack; a match has --size"};
  }
  if (!flags.rule_of_matches.empty() && has_runs) {
    throw client::Failure{"a time attack has solo runs, and no use for " + flags.rule_of_matches};
  }
  if (flags.minutes && milliseconds_in(*flags.minutes) < 1'000) {
    throw client::Failure{"--minutes must come to at least one second"};
  }
  if (flags.rounds > 0 && flags.format != v1::TOURNAMENT_FORMAT_SWISS) {
    throw client::Failure{"--rounds is only for --format swiss"};
  }
  if (who.first_to > 0 && is_arena) throw client::Failure{"an arena has no use for --first-to"};
  if (flags.rated && flags.eligibility == v1::ELIGIBILITY_ALL) {
    throw client::Failure{"--rated needs --for people or --for bots"};
  }
  if (!wire::is_utf8(flags.title)) throw client::Failure{"--title is not UTF-8 text"};
}

v1::TournamentSettings settings_of(const MatchFlags& who, const TournamentFlags& flags) {
  using google::protobuf::util::TimeUtil;
  check_fit_of(who, flags);
  v1::TournamentSettings settings;
  settings.set_title(flags.title);
  settings.set_format(flags.format);
  if (client::has_runs(flags.format)) {
    if (!flags.board.empty()) settings.set_board(run_board_of(flags.board));
    // The server names the tiles that are allowed, and no clamped number is one of them.
    if (const auto tile = who.rules.target_tile) {
      settings.set_target_tile(static_cast<std::uint32_t>(
          std::clamp<std::int64_t>(*tile, 1, std::numeric_limits<std::uint32_t>::max())));
    }
  } else {
    *settings.mutable_rules() = rules_of(who.rules);
  }
  settings.set_eligibility(flags.eligibility);
  settings.set_unlisted(flags.unlisted);
  settings.set_rated(flags.rated);
  settings.set_duration_ms(static_cast<std::uint32_t>(milliseconds_in(flags.minutes.value_or(0))));
  settings.set_rounds(flags.rounds);
  settings.set_first_to(who.first_to);
  if (flags.starts_in_minutes) {
    const auto now =
        std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    *settings.mutable_starts_at() = TimeUtil::MillisecondsToTimestamp(
        now.time_since_epoch().count() + milliseconds_in(*flags.starts_in_minutes));
  }
  return settings;
}

std::string confirmation_of(v1::ManageTournament::Action action, const std::string& removed) {
  switch (action) {
    case v1::ManageTournament::ACTION_START: return "The tournament has started.";
    case v1::ManageTournament::ACTION_HOLD:
      return "No new pairing begins until you resume, for up to an hour.";
    case v1::ManageTournament::ACTION_RESUME: return "The tournament goes on.";
    case v1::ManageTournament::ACTION_FINISH:
      return "The tournament finishes once all that is being played has ended.";
    case v1::ManageTournament::ACTION_CANCEL: return "The tournament is cancelled.";
    default: break;
  }
  return removed + " is removed, and cannot come back.";
}

}  // namespace

void create_tournament(const MatchFlags& who, const TournamentFlags& flags) {
  v1::ClientMessage request;
  v1::CreateTournament& create = *request.mutable_create_tournament();
  *create.mutable_settings() = settings_of(who, flags);
  create.set_key(wire::to_hex(client::random_bytes(creation_key_bytes)));
  const auto [host, id] = ask_as_host(who, request);

  const client::Address server = address_of(who.server);
  const std::string link = client::tournament_link(server, id);
  const std::string at = client::server_flag(server);
  std::cout << fmt::format("{0}\nLink:       {1}\nProjector:  {1}/screen\n", id, link);
  if (flags.eligibility != v1::ELIGIBILITY_BOTS) {
    std::cout << fmt::format("To play:    tilebout play --tournament {} --name NAME{}\n", id, at);
  }
  if (flags.eligibility != v1::ELIGIBILITY_PEOPLE) {
    std::cout << fmt::format(
        "For a bot:  tilebout bot --tournament {} --name NAME --exec COMMAND{}\n", id, at);
  }
  if (flags.starts_in_minutes) {
    std::cout << "It starts by itself in " << client::counted(*flags.starts_in_minutes, "minute")
              << ".\n";
  }
  std::cout << fmt::format(
      "{} tilebout tournament start {} --name {}{}{}\n",
      flags.starts_in_minutes ? "Or sooner: " : "To start:  ", id, host,
      who.token_file.empty() ? "" : " --token-file " + wire::printable(who.token_file), at);
}

void manage_tournament(const MatchFlags& who, const TournamentFlags& flags,
                       v1::ManageTournament::Action action) {
  v1::ClientMessage request;
  v1::ManageTournament& manage = *request.mutable_manage_tournament();
  manage.set_tournament_id(tournament_id_of(flags.id));
  manage.set_action(action);
  std::string removed;
  if (action == v1::ManageTournament::ACTION_REMOVE) {
    const v1::Tournament tournament =
        client::fetch_tournament(address_of(who.server), manage.tournament_id());
    const v1::Standing& entrant = entrant_named(tournament, flags.player);
    manage.set_entrant(entrant.entrant());
    removed = client::name_of(entrant.player());
  }
  ask_as_host(who, request);
  std::cout << confirmation_of(action, removed) << '\n';
}

// The server grants a withdrawal that changes nothing, so the reasons for that are found here.
void leave_tournament(const MatchFlags& who, const TournamentFlags& flags) {
  const std::string id = tournament_id_of(flags.id);
  const v1::Tournament tournament = client::fetch_tournament(address_of(who.server), id);
  if (client::is_over(tournament.state())) throw client::Failure{"this tournament is over"};
  if (!who.name.empty()) static_cast<void>(entrant_named(tournament, who.name));
  const HostsAnswer answer = ask_as_host(who, client::request::leave_tournament(id));
  std::cout << answer.name << " has withdrawn.\n";
}

}  // namespace tilebout::commands

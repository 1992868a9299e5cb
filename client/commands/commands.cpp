#include "client/commands/commands.hpp"

#include <fmt/format.h>

#include <iostream>
#include <map>

#include "client/bot/runner.hpp"
#include "client/bot/tournament_runner.hpp"
#include "client/commands/solo.hpp"
#include "client/console/play_screen.hpp"
#include "client/console/review_after_game.hpp"
#include "client/console/terminal.hpp"
#include "client/console/watch_screen.hpp"
#include "client/core/failure.hpp"
#include "client/core/fetch.hpp"
#include "client/core/guest_files.hpp"
#include "client/core/http.hpp"
#include "client/core/invitation_wording.hpp"
#include "client/core/queue_requests.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "tilebout/v1/account.pb.h"

namespace tilebout::commands {
namespace {

std::string in_terms_of_flags(std::string message) {
  for (const auto& [setting, flag] :
       std::map<std::string, std::string>{{"board_size", "--size"},
                                          {"target_tile", "--target"},
                                          {"time_limit_ms", "--time, in milliseconds,"},
                                          {"increment_ms", "--increment, in milliseconds,"},
                                          {"idle_limit_ms", "--idle, in milliseconds,"}}) {
    if (message.starts_with(setting)) message.replace(0, setting.size(), flag);
  }
  return message;
}

std::vector<v1::Mode> other_modes_of(const MatchFlags& flags) {
  std::vector<v1::Mode> modes;
  RulesRequest other = flags.rules;
  for (const Mode mode : flags.other_modes) {
    other.mode = mode;
    modes.push_back(rules_of(other).mode());
  }
  return modes;
}

v1::ClientMessage challenge_of(const MatchFlags& flags) {
  const std::string name = client::name_in(flags.opponent.value_or(""));
  if (flags.opponent && name.empty()) {
    throw client::Failure{"\"" + *flags.opponent + "\" is no player's name"};
  }
  return client::request::challenge_player(name, rules_of(flags.rules), flags.first_to);
}

v1::ClientMessage request_of(const MatchFlags& flags) {
  const bool queues =
      !flags.tournament && !flags.join && !flags.challenge && flags.house_level == 0;
  if (!queues && !flags.other_modes.empty()) {
    throw client::Failure{"only the queue takes several modes: name one with --mode"};
  }
  if (flags.tournament)
    return client::request::enter_tournament(tournament_id_of(*flags.tournament));
  if (flags.first_to > 0 && !flags.challenge && flags.house_level == 0) {
    throw client::Failure{flags.join
                              ? "--first-to is the host's choice, so --join has no use for it"
                              : "--first-to needs --challenge or --house"};
  }
  if (flags.join) return client::request::join(client::code_in(*flags.join));
  if (flags.challenge) return challenge_of(flags);
  if (queues) return client::request::seek_any(rules_of(flags.rules), other_modes_of(flags));
  return client::request::seek(rules_of(flags.rules), flags.house_level, flags.first_to);
}

constexpr std::string_view before_an_invitation = "/invite/";

// As it was typed, or in its link.
void use_invitation(const std::string& typed, const client::Address& server) {
  std::string code =
      is_invitation_link(typed) ? client::code_in(typed, before_an_invitation) : id_in(typed);
  std::erase_if(code, [](unsigned char sign) { return std::isalnum(sign) == 0; });
  if (client::load_invitation(server) == code) return;
  const auto info = client::message_from<v1::ServerInfo>(
      server, client::call(server, {.route = "server", .invitation = code}));
  if (!info.is_invited())
    throw client::Failure{"that is not the invitation code of " + server.authority()};
  if (info.needs_invitation()) client::save_invitation(server, code);
}

bool has_name(const MatchFlags& flags) { return !flags.name.empty() || !flags.token_file.empty(); }

client::BotRun bot_run_of(const MatchFlags& flags, const BotFlags& bot) {
  client::BotRun run{options_of(flags, true), request_of(flags),
                     bot.matches.value_or(bot.command.empty() || flags.first_to > 0 ? 1 : 0)};
  const bool is_rated = is_standard(checked_rules(flags.rules));
  if (bot.or_house) {
    if (!has_name(flags))
      throw client::Failure{"--or-house needs --name, since its matches are rated"};
    if (!is_rated)
      throw client::Failure{"--or-house needs the standard rules, since its matches are rated"};
    run.request.mutable_seek()->set_or_house(true);
  } else if (is_rated) {
    run.advice_when_alone = fmt::format(
        "no other bot has come yet; with {}--or-house it would play a rated match against the "
        "house now",
        has_name(flags) ? "" : "--name and ");
  } else {
    run.advice_when_alone =
        "no other bot has come for these rules yet; with --house 3 it would play the house now";
  }
  return run;
}

}  // namespace

client::Address address_of(const ServerFlags& flags) {
  client::Address address = client::Address::parse(flags.address);
  address.ca_file = flags.ca_file;
  if (!address.tls && !flags.ca_file.empty()) {
    throw client::Failure{"--ca-file needs a --server that begins with https:// or wss://"};
  }
  if (!flags.invitation.empty()) use_invitation(flags.invitation, address);
  return address;
}

client::ClientOptions options_of(const MatchFlags& flags, bool bot) {
  const client::Address server = address_of(flags.server);
  return {.server = server,
          .name = flags.name,
          .token_file = flags.token_file,
          .bot = bot,
          .wants_status = true,
          .rules_version = flags.rules.version,
          .guest_token = bot || flags.name.empty() ? "" : client::load_guest_token(server)};
}

v1::Rules rules_of(const RulesRequest& asked) {
  v1::Rules message = wire::to_wire(checked_rules(asked));
  if (!asked.time_limit_ms) message.clear_time_limit_ms();
  message.clear_move_interval_ms();
  return message;
}

bool is_invitation_link(std::string_view typed) {
  return typed.find(before_an_invitation) != std::string_view::npos;
}

std::string id_in(std::string text) {
  if (const std::size_t last = text.find_last_not_of(".,;:!?)>\"' /"); last != std::string::npos) {
    text.resize(last + 1);
  }
  return wire::lower_case(wire::printable(text.substr(text.rfind('/') + 1)));
}

client::Recipe recipe_of(const BotFlags& bot) {
  if (bot.effort && bot.strategy != bots::Strategy::master) {
    throw client::Failure{"--effort needs --strategy master"};
  }
  if (!bot.weights.empty()) return client::recipe_with_weights(bot.weights);
  return {.strategy = bot.strategy, .command = bot.command, .effort = bot.effort};
}

std::string tournament_id_of(const std::string& typed) {
  std::string id = client::tournament_id_in(typed);
  if (id.empty()) throw client::Failure{"\"" + typed + "\" is no tournament's id or link"};
  return id;
}

Rules checked_rules(const RulesRequest& asked) {
  const auto rules = make_rules(asked);
  if (!rules) throw client::Failure{in_terms_of_flags(rules.error().message)};
  const auto check_used = [&](bool given, bool used, std::string_view flag) {
    if (!given || used) return;
    throw client::Failure{fmt::format("a {} has no use for {}", traits_of(asked.mode).name, flag)};
  };
  check_used(asked.target_tile.has_value(), rules->target_tile.has_value(), "--target");
  check_used(asked.increment_ms.has_value(), rules->increment.has_value(), "--increment");
  check_used(asked.idle_limit_ms.has_value(), rules->idle_limit.has_value(), "--idle");
  return *rules;
}

void play(const MatchFlags& flags) {
  const v1::ClientMessage request = request_of(flags);
  console::require_terminal();
  console::PlayScreen screen{
      options_of(flags, false),
      {rules_of(flags.rules), flags.first_to, flags.rules.version, other_modes_of(flags)},
      request,
      solo_beside_the_lobby};
  console::ReviewAfterGame with_review{screen};
  console::run(with_review);
  screen.leave();
  std::cout << screen.summary();
}

void bot(const MatchFlags& flags, const BotFlags& bot) {
  const client::Recipe recipe = recipe_of(bot);
  if (flags.tournament) {
    return client::run_bot_in_tournament(options_of(flags, true),
                                         tournament_id_of(*flags.tournament),
                                         *recipe.make(bot.programs), std::cout, std::cerr);
  }
  const client::Tally tally =
      client::run_bot(bot_run_of(flags, bot), *recipe.make(bot.programs), std::cout, std::cerr);
  std::cout << fmt::format("{} won, {} drawn, {} lost\n", tally.won, tally.drawn, tally.lost);
}

void watch(const ServerFlags& server, const std::string& id) {
  console::require_terminal();
  console::WatchScreen screen{{address_of(server)}, id_in(id)};
  console::run(screen);
  std::cout << screen.summary();
}

void series(const ServerFlags& server, const std::string& id) {
  const client::Address address = address_of(server);
  const v1::Series found = client::fetch_series(address, id_in(id));
  if (found.players_size() != 2) throw client::Failure{"that series has not two players"};
  std::cout << fmt::format("{}: {} against {}\n", client::title_of(found.rules(), found.first_to()),
                           client::name_of(found.players(0)), client::name_of(found.players(1)));
  int number = 0;
  for (const v1::Series::Match& match : found.matches()) {
    std::cout << fmt::format("{:>3}  {}  {}\n", ++number, wire::printable(match.id()),
                             client::outcome_of(found, match));
  }
  std::cout << client::report_of(found, {}, address) << '\n';
}

void load(const ServerFlags& server, const load::Plan& plan) {
  load::run(address_of(server), plan, std::cout, std::cerr);
}

}  // namespace tilebout::commands

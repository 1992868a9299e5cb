#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "client/bot/training.hpp"
#include "client/commands/commands.hpp"
#include "client/commands/replays.hpp"
#include "client/commands/solo.hpp"
#include "client/commands/tournament.hpp"
#include "proto/text.hpp"

// The flags of `tilebout`. What each subcommand does is in commands/.
namespace tilebout::commands {

// Holds every subcommand's values while the command line is read.
struct Flags {
  MatchFlags match;
  TournamentFlags tournament;
  SoloFlags solo;
  RecordFlags records;
  BotFlags bot;
  ArenaFlags arena;
  client::Training training;
  std::string subject;
  std::vector<std::string> subjects;
  QuestionFlags question;
  ReviewFormat review_format = ReviewFormat::text;
  bool bots = false;
  int top = 20;
  load::Plan load;
};

// The subcommands for those who play and watch, host a tournament, and write bots or run a server.
void add_for_players(CLI::App& app, Flags& flags);
void add_for_accounts(CLI::App& app, Flags& flags);
void add_for_solo(CLI::App& app, Flags& flags);
void add_for_tournaments(CLI::App& app, Flags& flags);
void add_for_authors(CLI::App& app, Flags& flags);

// Flags that several of them have.
void add_mode(CLI::App& app, Mode& mode);
void add_rules_version(CLI::App& app, RulesRequest& rules);
void add_rules(CLI::App& app, RulesRequest& rules, const std::string& heading);
void add_server(CLI::App& app, ServerFlags& server);
void add_name(CLI::App& app, MatchFlags& flags, const std::string& help);
void add_match(CLI::App& app, MatchFlags& flags);

// After `add_match`, whose flags it excludes.
void add_bot_solo(CLI::App& bot, SoloFlags& flags);

// One of the things that `find` knows by name, in any letter case.
template <class Value, class Find>
CLI::Option* add_choice(CLI::App& app, const std::string& flag, Value& value, Find find,
                        const std::string& choices, const std::string& usual) {
  const auto read = [&value, find = std::move(find), flag, choices](const std::string& name) {
    const auto found = find(wire::lower_case(name));
    if (!found) throw CLI::ValidationError{flag, "\"" + name + "\" is not " + choices};
    value = *found;
  };
  return app.add_option_function<std::string>(flag, read, choices + " (" + usual + ")")
      ->type_name("NAME");
}

// For `transform`. CLI11 would read 010 as 8.
[[nodiscard]] std::string without_leading_zeros(std::string number);

// Also refuses what is not a number at all, which CLI11's own range lets through as "nan".
template <class Value, class Number>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Value& value, Number least,
                        Number most, const std::string& help) {
  const auto check = [least, most](const std::string& text) {
    Number number{};
    const bool fits = CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
    return fits ? "" : fmt::format("\"{}\" is not a number from {} to {}", text, least, most);
  };
  return app.add_option(flag, value, help)
      ->transform(without_leading_zeros)
      ->check(check)
      ->type_name("N");
}

}  // namespace tilebout::commands

#include "client/flags/flags.hpp"

#include <algorithm>
#include <cmath>

#include "engine/modes/definition.hpp"

namespace tilebout::commands {
namespace {

void add_seconds(CLI::App& app, const std::string& flag, std::optional<std::int64_t>& milliseconds,
                 const std::string& help) {
  app.add_option_function<double>(
         flag, [&milliseconds](double seconds) { milliseconds = std::llround(seconds * 1'000); },
         help)
      ->type_name("SECONDS");
}

// Not by CLI11's `envname`: it reads the variable for the subcommands that were not named too, and
// would write it over the flag.
CLI::Option* add_inherited(CLI::App& app, const std::string& flag, const std::string& variable,
                           std::string& value, const std::string& help) {
  const char* inherited = ::secure_getenv(variable.c_str());
  if (inherited != nullptr && *inherited != '\0') value = inherited;
  return app.add_option(flag, value, help + "; also $" + variable);
}

// With commas between them, or each after a `--mode` of its own.
void add_modes(CLI::App& app, MatchFlags& flags) {
  const auto read = [&flags](const std::string& names) {
    std::vector<Mode> modes;
    for (const std::string& name : CLI::detail::split(names, ',')) {
      const auto mode = mode_named(wire::lower_case(wire::trimmed(name)));
      if (!mode)
        throw CLI::ValidationError{"--mode", "\"" + name + "\" is not " + mode_names("or")};
      if (std::ranges::count(modes, *mode) == 0) modes.push_back(*mode);
    }
    flags.rules.mode = modes.front();
    flags.other_modes.assign(modes.begin() + 1, modes.end());
  };
  app.add_option_function<std::string>(
         "--mode", read,
         fmt::format("{} ({}); in the queue several, with commas", mode_names("or"),
                     traits_of(RulesRequest{}.mode).name))
      ->type_name("NAME")
      ->join(',');
}

// `--challenge` is a flag, so the name that may follow it is an argument of its own.
void add_opponent(CLI::App& app, MatchFlags& flags, const CLI::Option* challenge) {
  const auto read = [&flags, challenge](const std::string& name) {
    if (challenge->empty()) throw CLI::ExtrasError{std::vector{name}};
    flags.opponent = name;
  };
  app.add_option_function<std::string>("PLAYER", read, "With --challenge: whom to challenge");
}

}  // namespace

std::string without_leading_zeros(std::string number) {
  const std::size_t at = number.find_first_not_of(" +-");
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  while (at < number.size() && number[at] == '0' && is_digit(number[at + 1])) number.erase(at, 1);
  return number;
}

void add_mode(CLI::App& app, Mode& mode) {
  add_choice(app, "--mode", mode, mode_named, mode_names("or"),
             std::string{traits_of(RulesRequest{}.mode).name});
}

void add_rules_version(CLI::App& app, RulesRequest& rules) {
  rules.version = newest_rules_version;
  add_number(app, "--rules-version", rules.version, rules_version, newest_rules_version,
             fmt::format("The newest version of the rules to play by ({})", newest_rules_version));
}

void add_rules(CLI::App& app, RulesRequest& rules, const std::string& heading) {
  const auto has_target = [](const ModeTraits& mode) {
    return mode.standard.target_tile.has_value();
  };
  const auto has_idle_limit = [](const ModeTraits& mode) {
    return mode.standard.idle_limit.has_value();
  };
  const std::string with_turns =
      mode_names("or", [](const ModeTraits& mode) { return mode.takes_turns; });
  app.option_defaults()->group(heading);
  app.add_option("--size", rules.board_size, "Cells along a side, 3 to 8")
      ->transform(without_leading_zeros);
  app.add_option("--target", rules.target_tile,
                 "The tile that wins a " + mode_names("or", has_target))
      ->transform(without_leading_zeros);
  add_seconds(app, "--time", rules.time_limit_ms,
              "For the match or, in a " + with_turns + ", each seat");
  add_seconds(app, "--increment", rules.increment_ms, "Gained with each move of a " + with_turns);
  add_seconds(app, "--idle", rules.idle_limit_ms,
              "Without a move, a " + mode_names("or", has_idle_limit) + " is lost");
}

void add_server(CLI::App& app, ServerFlags& server) {
  add_inherited(app, "--server", "TILEBOUT_SERVER", server.address,
                "host, host:port or a URL (127.0.0.1:2048)")
      ->type_name("ADDRESS");
  add_inherited(app, "--ca-file", "TILEBOUT_CA_FILE", server.ca_file,
                "Trust this private certificate authority, in PEM")
      ->type_name("FILE");
  add_inherited(app, "--invitation", "TILEBOUT_INVITATION", server.invitation,
                "The server's invitation code, which is remembered")
      ->type_name("CODE");
}

void add_name(CLI::App& app, MatchFlags& flags, const std::string& help) {
  app.add_option("--name", flags.name, help);
  app.add_option("--token-file", flags.token_file, "Keep the token here, not in the config folder")
      ->type_name("FILE");
}

void add_match(CLI::App& app, MatchFlags& flags) {
  add_server(app, flags.server);
  add_name(app, flags, "Play rated under this name, and register it the first time");
  add_modes(app, flags);
  add_rules_version(app, flags.rules);
  CLI::Option* house =
      add_number(app, "--house", flags.house_level, 1, 6, "Play the house bot, 1 to 6")
          ->type_name("LEVEL");
  CLI::Option* challenge =
      app.add_flag("--challenge", flags.challenge, "Challenge PLAYER, or get a code for a friend")
          ->excludes(house);
  add_opponent(app, flags, challenge);
  CLI::Option* join =
      app.add_option("--join", flags.join, "Join a friend's challenge, by its code or link")
          ->type_name("CODE")
          ->excludes(house, challenge);
  CLI::Option* first_to =
      add_number(app, "--first-to", flags.first_to, 1, 7,
                 "Play a series to this many wins, with --challenge or --house");
  app.add_option("--tournament", flags.tournament, "Enter a tournament, by its id or link")
      ->type_name("ID")
      ->excludes(house, challenge, join, first_to);
  add_rules(app, flags.rules, "Other rules, unrated");
}

}  // namespace tilebout::commands

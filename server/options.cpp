#include "server/options.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>

#include "proto/text.hpp"
#include "proto/url.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/option_sources.hpp"
#include "server/store/postgres_database.hpp"

namespace tilebout::server {
namespace {

constexpr int days_in_a_century = 36'500;

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// In decimal only: CLI11 would read 010 as 8.
std::optional<int> whole_number(std::string_view text, int low, int high) {
  int number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool valid = error == std::errc{} && stop == text.data() + text.size();
  return valid && number >= low && number <= high ? std::optional{number} : std::nullopt;
}

template <class Target>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Target& target,
                        std::pair<int, int> range, const std::string& help) {
  const auto read = [&target, flag, range](const std::string& text) {
    const auto number = whole_number(text, range.first, range.second);
    if (!number) {
      throw CLI::ValidationError{flag, fmt::format("\"{}\" is not a whole number from {} to {}",
                                                   text, range.first, range.second)};
    }
    target = Target(*number);
  };
  return app.add_option_function<std::string>(flag, read, help)->type_name("N");
}

template <class Target>
CLI::Option* add_endpoint(CLI::App& app, const std::string& flag, Target& target,
                          const std::string& help) {
  const auto read = [&target, flag](const std::string& text) {
    const auto url = wire::read_url(text, wire::BareIpv6::has_port);
    if (!url || url->scheme || !url->path.empty() || url->has_more || url->host.empty() ||
        !url->port_number()) {
      throw CLI::ValidationError{flag, fmt::format("\"{}\" is not HOST:PORT", text)};
    }
    target = net::Endpoint{url->host, *url->port_number()};
  };
  return app.add_option_function<std::string>(flag, read, help)->type_name("HOST:PORT");
}

CLI::Option* add_networks(CLI::App& app, const std::string& flag, std::vector<net::Network>& target,
                          const std::string& help) {
  const auto read = [&target, flag](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const auto network = net::Network::parse(CLI::detail::trim_copy(text));
      if (!network) {
        throw CLI::ValidationError{flag, fmt::format("\"{}\" is not like 10.0.0.0/8", text)};
      }
      target.push_back(*network);
    }
  };
  return app.add_option_function<std::vector<std::string>>(flag, read, help)
      ->type_name("CIDR")
      ->delimiter(',')
      ->take_all()
      ->allow_extra_args(false);
}

void add_serving_options(CLI::App& app, Options& options) {
  net::GatewaySettings& gateway = options.gateway;
  app.option_defaults()->group("Serving");
  add_endpoint(app, "--listen", gateway.listen, "Port 0 picks a free one (127.0.0.1:2048)");
  app.add_option("--database", options.database,
                 "A SQLite file, or a postgresql:// URL (tilebout.db)")
      ->type_name("FILE|URL");
  app.add_flag("--sync-commits", options.sync_commits,
               "With SQLite, wait for the disk on each commit, so that a power cut loses nothing");
  add_number(app, "--prune-older-than", options.prune_older_than, {0, days_in_a_century},
             "Each day, delete games that are older; 0 keeps all (0)")
      ->type_name("DAYS");
  add_number(app, "--threads", options.threads, {1, 256}, "I/O threads (the cores)");
  app.add_option("--tls-cert", gateway.tls_cert, "Certificate chain, in PEM; reloaded on SIGHUP")
      ->type_name("FILE");
  app.add_option("--tls-key", gateway.tls_key, "Its private key, in PEM")->type_name("FILE");
  add_endpoint(app, "--metrics-listen", gateway.metrics_listen, "Serve /metrics here");
  app.add_option("--log-format", options.log.format, "(text)")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case));
  app.add_option("--log-level", options.log.level, "(info)")
      ->transform(CLI::IsMember({"debug", "info", "warning", "error"}, CLI::ignore_case));
}

void add_cluster_options(CLI::App& app, bus::NatsSettings& nats) {
  app.option_defaults()->group("A cluster");
  app.add_option("--nats", nats.urls, "Join the nodes that share the PostgreSQL database")
      ->type_name("URL");
  const auto add_file = [&](const char* flag, std::string& path, const char* help) {
    app.add_option(flag, path, help)->type_name("FILE");
  };
  add_file("--nats-ca", nats.ca_file, "Use TLS, and trust this certificate authority");
  add_file("--nats-cert", nats.cert_file, "A client certificate, in PEM");
  add_file("--nats-key", nats.key_file, "Its private key");
  add_file("--nats-credentials", nats.credentials_file, "A .creds file, with a JWT and its seed");
}

void add_game_options(CLI::App& app, Settings& core) {
  app.option_defaults()->group("The game");
  add_number(app, "--countdown-ms", core.countdown, {0, 60'000}, "Before play (3000)");
  add_number(app, "--move-interval-ms", core.move_interval, {0, 10'000},
             "The pace of every mode; 0 turns pacing off (each mode's own)");
}

CLI::Validator line_of_at_most(std::size_t characters) {
  return {[characters](const std::string& text) -> std::string {
            if (!wire::is_utf8(text)) return "it is not UTF-8";
            if (wire::printable(text, characters) == text) return "";
            return fmt::format("it must be one line of at most {} characters", characters);
          },
          ""};
}

void add_community_options(CLI::App& app, Options& options) {
  const auto check_code = [](const std::string& code) {
    const bool has_other_signs =
        codes::tidy(code).size() + std::ranges::count(code, '-') != code.size();
    const bool fits = !has_other_signs && codes::tidy(code).size() >= 8 && code.size() <= 64;
    return fits ? "" : "it needs 8 to 64 ASCII letters and digits, and may have dashes";
  };
  app.option_defaults()->group("Who plays here");
  app.add_option("--server-name", options.core.server_name, "Shown in both clients")
      ->type_name("TEXT")
      ->check(line_of_at_most(60));
  app.add_option("--notice", options.core.notice, "A line for all who come")
      ->type_name("TEXT")
      ->check(line_of_at_most(300));
  app.add_option("--invitation-code", options.gateway.invitation_code,
                 "Let in only those who have it")
      ->type_name("CODE")
      ->check(check_code);
  app.add_option("--blocked-names", options.blocked_names,
                 "Words, one a line, that new names and titles cannot have; reloaded on SIGHUP")
      ->type_name("FILE");
}

void add_moderation_commands(CLI::App& app, Options& options) {
  const auto add = [&](Command command, const char* name, const char* help) {
    return app.add_subcommand(name, help)->fallthrough()->callback([&options, command] {
      options.command = command;
    });
  };
  add(Command::players, "players", "List the players, or those who have or had TEXT in their name")
      ->add_option("TEXT", options.subject);
  CLI::App* sub = add(Command::rename_player, "rename-player",
                      "Change a name everywhere, and keep the old one unavailable");
  sub->add_option("OLD", options.subject)->required();
  sub->add_option("NEW", options.new_name)->required();
  sub = add(Command::shut_out, "shut-out", "Keep a guest or an address out for a time");
  sub->add_option("WHO", options.subject, R"(As in "Guest 4821" or 203.0.113.7)")->required();
  add_number(*sub, "--minutes", options.shut_out_for, {1, 527'040},
             "For how long, up to a year (1440)");
  add(Command::let_in, "let-in", "Lift a shut-out")->add_option("WHO", options.subject)->required();
  add(Command::shut_outs, "shut-outs", "List who is shut out");
}

void add_limit_options(CLI::App& app, Options& options) {
  constexpr int million = 1'000'000;
  net::GatewaySettings& gateway = options.gateway;
  app.option_defaults()->group("Limits");
  add_number(app, "--message-rate", options.core.message_rate, {0, million},
             "A second for each connection, with a burst of twice that; 0 is unlimited (100)");
  add_number(app, "--max-per-address", options.core.max_per_address, {0, million},
             "Connections; 0 turns off every limit by address (256)");
  add_number(app, "--max-connections", gateway.max_connections, {1, 10 * million}, "(50000)");
  add_number(app, "--max-house-matches", options.core.max_house_matches, {0, million}, "(1000)");
  add_number(app, "--bot-threads", options.bot_threads, {1, 256}, "For house bots to think on (1)");
  app.add_option("--house-weights", options.house_weights,
                 "A network from `tilebout train`, for house level 5")
      ->type_name("FILE");
  add_number(app, "--handshake-timeout-ms", gateway.handshake_timeout, {100, million},
             "For each of TLS, the HTTP request and hello (10000)");
  add_number(app, "--ping-interval-ms", gateway.ping_interval, {100, million},
             "A silent peer is pinged after this, and dropped after as much again (15000)");
  add_networks(app, "--trusted-network", gateway.origins.trusted, "Has no limits by address");
  add_networks(app, "--trusted-proxy", gateway.origins.proxies, "Its X-Forwarded-For is believed");
}

void add_upkeep_commands(CLI::App& app, Options& options) {
  app.add_subcommand("check", "Read the settings and the database, and list the rows set aside")
      ->fallthrough()
      ->callback([&options] { options.command = Command::check; });
  CLI::App* prune = app.add_subcommand("prune", "Delete old matches and runs")->fallthrough();
  prune->callback([&options] { options.command = Command::prune; });
  add_number(*prune, "--older-than", options.older_than, {1, days_in_a_century},
             "Those that ended more than so many days ago")
      ->type_name("DAYS")
      ->required();
  prune->add_flag("--dry-run", options.dry_run, "Only count them");
}

void add_commands(CLI::App& app, Options& options) {
  const auto add = [&](Command command, const char* name, const char* subject, const char* help) {
    CLI::App* sub = app.add_subcommand(name, help)->fallthrough();
    sub->add_option(subject, options.subject)->required();
    sub->callback([&options, command] { options.command = command; });
  };
  add(Command::backup, "backup", "FILE", "Write a copy of the database to a new file");
  add(Command::ban, "ban", "NAME", "Disconnect a player, and keep them out and off the ladder");
  add(Command::unban, "unban", "NAME", "Lift a ban");
  add(Command::new_token, "new-token", "NAME", "Print a new token for a player, and void the old");
  add(Command::delete_player, "delete-player", "NAME",
      "Remove a player's name, token, ratings and runs");
  add(Command::cancel_tournament, "cancel-tournament", "ID",
      "End a tournament, and take it off every list");
  add(Command::strike_run, "strike-run", "ID", "Take a solo run out of the records");
  add(Command::import, "import", "FILE", "Copy a SQLite file into a new PostgreSQL --database");
  app.require_subcommand(0, 1);
}

// These errors quote what they were given, and a URL in the wrong place still has its password.
std::string without_urls(std::string text) {
  for (const std::string_view mark : {"://", "password="}) {
    const std::size_t found = wire::lower_case(text).find(mark);
    if (found == std::string::npos) continue;
    // A password may have spaces and quotes in it, so only the last quote can be the value's end.
    const std::size_t start = found + mark.size();
    const std::size_t quote = text.rfind('"');
    const bool is_quoted = text.find('"') < found && quote >= start;
    text.replace(start, is_quoted ? quote - start : std::string::npos, "...");
  }
  return text;
}

// Text that is pasted from a page or a chat brings such characters along, and with one a path names
// another file. Trimming it would be a guess at which of the two files holds the data.
void refuse_invisible_characters(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    const bool is_list = option->get_delimiter() != '\0' || option->get_name() == "--nats";
    option->transform(
        CLI::Validator{[is_list](const std::string& value) -> std::string {
                         if (auto complaint = complaint_about_invisible(value))
                           return "its value " + *complaint;
                         const bool padded = !is_list && wire::trimmed(value) != value;
                         return padded ? "its value begins or ends with white space" : "";
                       },
                       ""});
  }
  for (CLI::App* command : app.get_subcommands({})) refuse_invisible_characters(*command);
}

// Either of libpq's forms, well written or not. It may hold a password, so no error repeats it.
bool looks_like_a_connection(const std::string& value) {
  const std::string text = wire::lower_case(wire::trimmed(value));
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  return std::ranges::any_of(
      std::array{"://", "postgres:", "postgresql:", "host=", "dbname=", "password=", "service="},
      has);
}

void check_together(const Options& options) {
  const bus::NatsSettings& nats = options.nats;
  if (options.gateway.tls_cert.empty() != options.gateway.tls_key.empty()) {
    throw StartupError{"--tls-cert and --tls-key must be given together"};
  }
  if (nats.cert_file.empty() != nats.key_file.empty()) {
    throw StartupError{"--nats-cert and --nats-key must be given together"};
  }
  if (nats.urls.empty() && !(nats.ca_file + nats.cert_file + nats.credentials_file).empty()) {
    throw StartupError{"--nats-ca, --nats-cert and --nats-credentials need --nats"};
  }
  if (looks_like_a_connection(options.subject)) {
    throw StartupError{"this command takes a name or a file; a URL belongs in --database"};
  }
  if (postgres::is_url(options.database)) return;
  if (options.database.empty() || looks_like_a_connection(options.database)) {
    throw StartupError{"--database must be the path of a SQLite file, or a postgresql:// URL"};
  }
  if (!nats.urls.empty()) throw StartupError{"--nats needs a postgresql:// --database"};
  if (options.command == Command::import) {
    throw StartupError{"import needs a postgresql:// --database to copy into"};
  }
}

// Only the first is named, since the next may be the value that was meant for it.
std::string cause_of_extras(const CLI::App& app) {
  const std::string word = app.remaining(true).at(0);
  const std::string name = word.starts_with('-') ? word.substr(0, word.find('=')) : word;
  if (looks_like_a_connection(name)) return "a URL belongs after --database or --nats";
  if (const auto complaint = complaint_about_invisible(name)) return "an argument " + *complaint;
  return fmt::format("\"{}\" is no option or command; --help lists them", name);
}

}  // namespace

std::optional<Options> read_options(int argc, const char* const* argv) {
  Options options{.threads = usable_cores(),
                  .core = {.version = TILEBOUT_VERSION},
                  .gateway = {.listen = {"127.0.0.1", 2048}}};
  std::string config;

  CLI::App app{"The Tilebout server. With a subcommand, an operator's tool that works beside one.",
               "tilebout-server"};
  app.footer(
      "Each option can also be set in the environment, as TILEBOUT_MAX_PER_ADDRESS, or in the\n"
      "config file, as max-per-address = 256. A flag beats the environment, which beats the file.");
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", "tilebout-server " TILEBOUT_VERSION);
  app.add_option("--config", config, "Read options from this file")->type_name("FILE");
  add_moderation_commands(app, options);
  add_commands(app, options);
  add_upkeep_commands(app, options);
  app.option_defaults()->take_last();
  add_serving_options(app, options);
  add_cluster_options(app, options.nats);
  add_game_options(app, options.core);
  add_community_options(app, options);
  add_limit_options(app, options);
  refuse_invisible_characters(app);

  try {
    app.parse(argc, argv);
    fill_from_environment(app);
    if (!config.empty()) fill_from_file(app, config);
  } catch (const CLI::ExtrasError&) {
    throw StartupError{cause_of_extras(app)};
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) throw StartupError{without_urls(error.what())};
    app.exit(error);
    return std::nullopt;
  } catch (const StartupError& error) {
    throw StartupError{without_urls(error.what())};
  }
  check_together(options);
  return options;
}

}  // namespace tilebout::server

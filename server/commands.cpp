#include "server/commands.hpp"

#include <iostream>

#include "server/core/base/startup_error.hpp"
#include "server/core/base/tokens.hpp"
#include "server/moderation.hpp"
#include "server/prune_command.hpp"
#include "server/store/postgres_import.hpp"
#include "server/store/sql_admin.hpp"
#include "server/store/sqlite_visit.hpp"

namespace tilebout::server {
namespace {

void administer(sql::Connection& connection, const Options& options) {
  const Command command = options.command;
  const std::string& subject = options.subject;
  sql::Admin admin{connection};
  if (command == Command::players) return moderation::list_players(admin, subject);
  if (command == Command::shut_out)
    return moderation::shut_out(admin, subject, options.shut_out_for);
  if (command == Command::let_in) return moderation::let_in(admin, subject);
  if (command == Command::shut_outs) return moderation::list_shut_outs(admin);
  if (command == Command::new_token) {
    const std::string token = named_token(secure_random_bytes(token_random_bytes));
    admin.set_token_hash(subject, token_hash(token));
    std::cout << token << '\n';
  } else if (command == Command::rename_player) {
    admin.rename_player(subject, options.new_name);
    std::cout << "renamed " << subject << " to " << options.new_name << '\n';
  } else if (command == Command::delete_player) {
    admin.delete_player(subject);
    std::cout << "deleted " << subject << '\n';
  } else if (command == Command::cancel_tournament) {
    admin.cancel_tournament(
        subject, std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now()));
    std::cout << "cancelled " << subject << '\n';
  } else if (command == Command::strike_run) {
    admin.strike_run(subject);
    std::cout << "struck " << subject << '\n';
  } else {
    admin.set_banned(subject, command == Command::ban);
    std::cout << (command == Command::ban ? "banned " : "unbanned ") << subject << '\n';
  }
}

void run_on_sqlite(const Options& options) {
  sqlite::Visit visit{options.database};
  if (options.command != Command::backup) {
    return administer(visit.connection(), options);
  }
  visit.back_up(options.subject);
  std::cout << "wrote " << options.subject << '\n';
}

void run_on_postgres(const Options& options) {
  using Use = postgres::Database::Use;
  if (options.command == Command::backup) {
    throw StartupError{"backup is for SQLite; use pg_dump, which also works beside the servers"};
  }
  const bool importing = options.command == Command::import;
  const postgres::Database database{options.database, importing ? Use::serve : Use::visit};
  if (!importing) {
    return administer(*database.connect(std::chrono::seconds{30}), options);
  }
  const auto [players, matches] = postgres::import_file(options.subject, database);
  std::cout << "imported " << players << " players and " << matches << " matches\n";
}

}  // namespace

void run_command(const Options& options) {
  if (options.command == Command::prune) return run_prune(options);
  postgres::is_url(options.database) ? run_on_postgres(options) : run_on_sqlite(options);
}

}  // namespace tilebout::server

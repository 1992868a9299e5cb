#include "server/prune_command.hpp"

#include <iostream>
#include <thread>

#include "server/store/pruning.hpp"
#include "server/store/step_pace.hpp"
#include "server/store/upkeep_connection.hpp"
#include "server/threads/thread_priority.hpp"

namespace tilebout::server {
namespace {

constexpr std::chrono::seconds time_between_progress_lines{30};

// A dry run takes no lock, and so has no need to rest. The other keeps its priority, since moves
// wait while it has the lock.
void prune_through(const UpkeepConnection& connection, const Options& options) {
  using std::chrono::steady_clock;
  using Effect = sql::Pruning::Effect;
  if (options.dry_run) yield_to_players();
  sql::Pruning pruning{*connection.db,
                       std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now()),
                       options.older_than, options.dry_run ? Effect::only_counts : Effect::deletes};
  Instant last_line = steady_clock::now();
  for (Instant began = last_line; pruning.step(); began = steady_clock::now()) {
    if (!options.dry_run) std::this_thread::sleep_for(rest_after(steady_clock::now() - began));
    if (began < last_line + time_between_progress_lines) continue;
    std::cerr << "so far " << in_words(pruning.counts()) << '\n';
    last_line = began;
  }
  std::cout << (options.dry_run ? "would prune " : "pruned ") << in_words(pruning.counts()) << '\n';
}

}  // namespace

void run_prune(const Options& options) {
  if (postgres::is_url(options.database)) {
    const postgres::Database database{options.database, postgres::Database::Use::visit};
    return prune_through(UpkeepConnection::to(database), options);
  }
  const sqlite::File file{options.database, sqlite::File::Use::visit};
  prune_through(UpkeepConnection::to(file), options);
}

}  // namespace tilebout::server

#include "tests/support/memory_runs.hpp"

#include <algorithm>
#include <tuple>

#include "tests/support/memory_store.hpp"

namespace tilebout::testing {
namespace {

using server::ListedBest;
using server::StoredBest;
using server::StoredRun;

std::optional<StoredRun> first_of(const std::vector<StoredRun>& runs) {
  return runs.empty() ? std::nullopt : std::optional{runs.front()};
}

template <class Row>
std::vector<Row> at_most(int limit, std::vector<Row> rows) {
  rows.resize(std::min<std::size_t>(rows.size(), limit));
  return rows;
}

}  // namespace

std::optional<StoredRun> MemoryRuns::run(std::string_view id) {
  return first_of(where([&](const Row& row) { return row.run.id() == id; }));
}

std::string MemoryRuns::log(RunNumber run) {
  std::string log;
  if (!rows.contains(run)) return log;
  for (const auto& [offset, part] : rows.at(run).parts) log += offset == log.size() ? part : "";
  log_bytes_read += log.size();
  return log;
}

std::vector<StoredRun> MemoryRuns::runs_of(const server::RunsQuery& query) {
  std::vector<StoredRun> found = where([&](const Row& row) {
    return row.run.player == query.player && row.run.number < query.before &&
           (query.board.empty() || query.board == row.run.row.info().board());
  });
  std::ranges::reverse(found);
  return at_most(query.limit, std::move(found));
}

std::vector<ListedBest> MemoryRuns::bests(const server::BestsQuery& query, int limit) {
  const auto place = [](const auto& one) { return std::pair{~one.value, one.run}; };
  std::vector<ListedBest> found;
  for (const auto& [key, best] : entries) {
    const Account* account = store_.account_of(best.player);
    if (best.list == query.list && best.since == query.since && best.bot == query.bots &&
        place(best) > place(query) && (account == nullptr || !account->banned)) {
      found.push_back({best, locked(best.run).value()});
    }
  }
  std::ranges::sort(found, {}, [&](const ListedBest& entry) { return place(entry.best); });
  return at_most(limit, std::move(found));
}

std::int64_t MemoryRuns::count_ahead(const StoredBest& best) {
  return std::ranges::count_if(
      bests({best.list, best.since, best.bot}, static_cast<int>(entries.size())),
      [&](const ListedBest& other) {
        return std::pair{other.best.value, best.run} > std::pair{best.value, other.best.run};
      });
}

std::vector<ListedBest> MemoryRuns::bests_of(PlayerId player, std::string_view prefix) {
  std::vector<ListedBest> found;
  for (const auto& [key, best] : entries) {
    if (best.player != player || !best.list.starts_with(prefix)) continue;
    found.push_back({best, locked(best.run).value()});
  }
  return found;
}

std::int64_t MemoryRuns::count_claimed() {
  return std::ssize(where([](const Row& row) { return row.claim.has_value(); }));
}

bool MemoryRuns::has_open_run_marked(std::int64_t opening_mark, bool only_claimed) {
  return std::ranges::any_of(rows, [&](const auto& one) {
    const Row& row = one.second;
    return row.run.is_open() && row.opening_mark == opening_mark && (row.claim || !only_claimed);
  });
}

std::optional<StoredRun> MemoryRuns::locked(RunNumber run) {
  return rows.contains(run) ? std::optional{with_name(rows.at(run).run)} : std::nullopt;
}

std::optional<StoredRun> MemoryRuns::in_slot(PlayerId player, std::string_view slot) {
  return first_of(
      where([&](const Row& row) { return row.run.player == player && row.run.slot == slot; }));
}

std::vector<StoredRun> MemoryRuns::unclaimed_in(std::int64_t tournament, int limit) {
  return at_most(limit, where([&](const Row& row) {
                   return row.run.tournament == tournament && row.run.is_open() && !row.claim;
                 }));
}

std::int64_t MemoryRuns::count_open_in(std::int64_t tournament) {
  return std::ssize(
      where([&](const Row& row) { return row.run.tournament == tournament && row.run.is_open(); }));
}

std::optional<server::StoredTournament> MemoryRuns::tournament_for(PlayerId player,
                                                                   std::string_view id) {
  std::optional<server::StoredTournament> found = store_.tournament(id);
  if (!found) return found;
  found->pairings.clear();
  std::erase_if(found->entrants, [&](const auto& entrant) { return entrant.player != player; });
  return found;
}

server::RunNumber MemoryRuns::add(const StoredRun& run) {
  if (in_slot(run.player, run.slot)) throw server::StoreError{"that slot has a run"};
  if (this->run(run.id())) throw server::StoreError{"that id has a run"};
  const RunNumber number = ++last_number_;
  (rows[number].run = run).number = number;
  store_.on_roll_back([this, number] { rows.erase(number); });
  return number;
}

void MemoryRuns::update(const StoredRun& run, bool spare) {
  if (refuses_updates) throw server::StoreError{"the run is refused"};
  Row& row = changed(run.number);
  row.run.slot = run.slot;
  row.run.row = run.row;
  row.spare = spare;
}

void MemoryRuns::delete_spare(PlayerId player, int kept) {
  const std::vector<StoredRun> spare =
      where([&](const Row& row) { return row.run.player == player && row.spare; });
  for (std::size_t i = 0; i + kept < spare.size(); ++i) {
    const RunNumber number = spare[i].number;
    if (std::ranges::any_of(entries, [&](const auto& one) { return one.second.run == number; })) {
      keep_for_good(number);
      continue;
    }
    changed(number);
    rows.erase(number);
  }
}

void MemoryRuns::hand_over(PlayerId from, PlayerId to) {
  for (const StoredRun& run : where([&](const Row& row) { return row.run.player == from; })) {
    if (run.is_open() && (run.tournament > 0 || in_slot(to, run.slot))) continue;
    changed(run.number).run.player = to;
  }
}

void MemoryRuns::add_part(RunNumber run, std::uint64_t offset, std::string_view log) {
  changed(run).parts[offset] = log;
  log_bytes_written += log.size();
}

void MemoryRuns::improve(const StoredBest& best) {
  note_entry(best);
  const auto [entry, is_new] = entries.emplace(std::pair{best.player, best.list}, best);
  StoredBest& old = entry->second;
  if (is_new) return;
  const std::uint32_t tries = old.tries + best.tries;
  if (std::tie(best.since, best.value, old.run) > std::tie(old.since, old.value, best.run)) {
    old = best;
  }
  old.tries = tries;
}

void MemoryRuns::delete_best(const StoredBest& best) {
  note_entry(best);
  entries.erase({best.player, best.list});
}

bool MemoryRuns::claim(RunNumber run, server::ClaimKey key) {
  std::optional<Claim>& claim = changed(run).claim;
  claim = claim.value_or(Claim{store_.committing_node, key, store_.newest_journal_row()});
  return claim->key == key;
}

std::optional<server::RunNumber> MemoryRuns::claimed_with(server::ClaimKey key) {
  for (const auto& [number, row] : rows) {
    if (row.claim && row.claim->key == key) return number;
  }
  return std::nullopt;
}

void MemoryRuns::note_saved(RunNumber run) {
  changed(run).claim.value().journal_from = store_.newest_journal_row();
}

std::vector<StoredRun> MemoryRuns::claimed_by(server::NodeId owner) const {
  return where([&](const Row& row) { return row.claim && row.claim->owner == owner; });
}

MemoryRuns::Row& MemoryRuns::changed(RunNumber run) {
  store_.on_roll_back([this, run, was = rows.at(run)] { rows[run] = was; });
  return rows.at(run);
}

void MemoryRuns::note_entry(const StoredBest& best) {
  const std::pair key{best.player, best.list};
  if (entries.contains(key)) {
    store_.on_roll_back([this, key, was = entries.at(key)] { entries[key] = was; });
  } else {
    store_.on_roll_back([this, key] { entries.erase(key); });
  }
}

std::vector<StoredRun> MemoryRuns::where(const std::function<bool(const Row&)>& wanted) const {
  std::vector<StoredRun> found;
  for (const auto& [number, row] : rows) {
    if (wanted(row)) found.push_back(with_name(row.run));
  }
  return found;
}

StoredRun MemoryRuns::with_name(StoredRun run) const {
  if (const Account* account = store_.account_of(run.player)) {
    run.row.mutable_info()->mutable_player()->set_name(account->name);
    run.row.mutable_info()->mutable_player()->set_guest(false);
  }
  return run;
}

}  // namespace tilebout::testing

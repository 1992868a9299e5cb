#pragma once

#include <map>
#include <set>

#include "server/core/storage/node_registry.hpp"

namespace tilebout::testing {

class MemoryStore;

// The runs of a MemoryStore, held to the real databases' behaviour by store_run_test.cpp.
class MemoryRuns final : public server::RunStore {
 public:
  using PlayerId = server::PlayerId;
  using RunNumber = server::RunNumber;
  using StoredRun = server::StoredRun;

  struct Claim {
    server::NodeId owner;
    server::ClaimKey key;
    std::size_t journal_from;
  };

  struct Row {
    StoredRun run;
    bool spare = false;
    std::map<std::uint64_t, std::string> parts;
    std::optional<Claim> claim;
    std::int64_t opening_mark = 0;
  };

  explicit MemoryRuns(MemoryStore& store) : store_(store) {}

  std::optional<StoredRun> run(std::string_view id) override;
  std::string log(RunNumber run) override;
  std::vector<StoredRun> runs_of(const server::RunsQuery& query) override;
  std::vector<server::ListedBest> bests(const server::BestsQuery& query, int limit) override;
  std::int64_t count_ahead(const server::StoredBest& best) override;
  std::vector<server::ListedBest> bests_of(PlayerId player, std::string_view prefix) override;
  std::int64_t count_claimed() override;
  bool has_open_run_marked(std::int64_t opening_mark, bool only_claimed) override;

  std::optional<StoredRun> locked(RunNumber run) override;
  std::optional<StoredRun> in_slot(PlayerId player, std::string_view slot) override;
  std::vector<StoredRun> unclaimed_in(std::int64_t tournament, int limit) override;
  std::int64_t count_open_in(std::int64_t tournament) override;
  std::optional<server::StoredTournament> tournament_for(PlayerId player,
                                                         std::string_view id) override;
  RunNumber add(const StoredRun& run) override;
  void update(const StoredRun& run, bool spare) override;
  void mark(RunNumber run, std::int64_t mark) override { changed(run).opening_mark = mark; }
  void keep_for_good(RunNumber run) override { changed(run).spare = false; }
  void strike(RunNumber run) override { changed(run).run.struck = true; }
  void delete_spare(PlayerId player, int kept) override;
  void hand_over(PlayerId from, PlayerId to) override;
  void add_part(RunNumber run, std::uint64_t offset, std::string_view log) override;
  void delete_parts(RunNumber run) override { changed(run).parts.clear(); }
  void improve(const server::StoredBest& best) override;
  void delete_best(const server::StoredBest& best) override;
  bool claim(RunNumber run, server::ClaimKey key) override;
  std::optional<RunNumber> claimed_with(server::ClaimKey key) override;
  void note_saved(RunNumber run) override;
  void release(RunNumber run) override { changed(run).claim.reset(); }

  [[nodiscard]] std::vector<StoredRun> claimed_by(server::NodeId owner) const;

  // While this is set, a change to a run's row fails, and nothing else does.
  bool refuses_updates = false;

  std::size_t log_bytes_read = 0;
  std::size_t log_bytes_written = 0;

  std::map<RunNumber, Row> rows;
  std::map<std::pair<PlayerId, std::string>, server::StoredBest> entries;

 private:
  Row& changed(RunNumber run);
  void note_entry(const server::StoredBest& best);
  [[nodiscard]] std::vector<StoredRun> where(const std::function<bool(const Row&)>& wanted) const;
  [[nodiscard]] StoredRun with_name(StoredRun run) const;

  MemoryStore& store_;
  RunNumber last_number_ = 0;
};

}  // namespace tilebout::testing

#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "server/core/storage/damage.hpp"
#include "tests/simulation/run_witness.hpp"
#include "tests/simulation/simulation.hpp"
#include "tests/simulation/tournament_witness.hpp"
#include "tests/support/fake_server.hpp"

namespace tilebout::testing {

class WatchedStore final : public MemoryStore {
 public:
  explicit WatchedStore(Fault fault) : fault_(fault) {}

  void commit() override {
    if (!broken) Witness::check_seats(*this, damaged);
    if (fault_ == Fault::forgets_records) runs().entries.clear();
    MemoryStore::commit();
  }

  std::optional<v1::Result> result_of(MatchNumber match) override {
    return fault_ == Fault::forgets_that_a_match_ended ? std::nullopt
                                                       : MemoryStore::result_of(match);
  }

  std::optional<Rating> rating(PlayerId player, Mode mode) override {
    return fault_ == Fault::reads_stale_ratings ? std::nullopt : MemoryStore::rating(player, mode);
  }

  std::vector<StoredMatch> live_matches() override {
    return fault_ == Fault::forgets_live_matches ? std::vector<StoredMatch>{}
                                                 : MemoryStore::live_matches();
  }

  std::vector<server::StoredEvent> open_events() override {
    std::vector<server::StoredEvent> open = MemoryStore::open_events();
    if (fault_ == Fault::forgets_series) open.clear();
    for (server::StoredEvent& event : open) {
      if (fault_ == Fault::forgets_a_win)
        event.matches.begin()->second.result = server::set_aside_result();
    }
    return open;
  }

  std::vector<server::StoredTournament> unfinished_tournaments() override {
    std::vector<server::StoredTournament> all = MemoryStore::unfinished_tournaments();
    if (fault_ == Fault::forgets_tournaments) all.clear();
    for (server::StoredTournament& one : all) {
      if (fault_ == Fault::forgets_a_pairing && !one.pairings.empty()) one.pairings.pop_back();
    }
    return all;
  }

  void save_tournament(const server::TournamentChange& change) override {
    server::TournamentChange stored = change;
    for (auto& [number, pairing] : stored.pairings) {
      if (fault_ == Fault::forgets_who_won_a_pairing) pairing.clear_winner();
    }
    for (server::StoredEntrant& entrant : stored.entrants) {
      if (fault_ == Fault::stores_a_wrong_rank) entrant.final_rank = 1;
    }
    MemoryStore::save_tournament(stored);
  }

  void read_journal(const JournalVisitor& visit) override {
    if (fault_ == Fault::recovers_without_the_journal) return;
    if (fault_ != Fault::journal_loses_runs) return MemoryStore::read_journal(visit);
    MemoryStore::read_journal([&](std::int64_t row, std::string_view bytes) {
      server::stored::Batch batch;
      batch.ParseFromString(std::string{bytes});
      for (server::stored::Batch::Part& part : *batch.mutable_parts()) {
        if (part.match() < 0) part.Clear();
      }
      visit(row, batch.SerializeAsString());
    });
  }

  server::journal::Log saved_log(MatchNumber match) override {
    server::journal::Log log = MemoryStore::saved_log(match);
    if (fault_ == Fault::damage_spreads && !calm && !damaged.empty()) log.whole = false;
    return log;
  }

  void end_match(const StoredMatch& match, WallTime now) override {
    if (fault_ == Fault::refusal_spreads && calm && refused_results.contains(match.number)) {
      broken = true;
    }
    MemoryStore::end_match(match, now);
    if (fault_ == Fault::alters_a_stored_seed)
      matches[match.number - 1].stored.result->clear_seed();
  }

  Witness::Damaged damaged;
  std::set<std::string> damaged_runs;
  bool calm = false;

 private:
  Fault fault_;
};

struct Machine {
  std::optional<FakeServer> server;
  bool frozen = false;
};

// All that the players share.
struct Stage {
  Stage(std::uint64_t seed, Fault planted) : fault(planted), timeline(seed), store(planted) {}

  Fault fault;
  Timeline timeline;
  WatchedStore store;
  Witness witness;
  TournamentWitness tournament_witness;
  RunWitness run_witness{store.damaged_runs};
  std::vector<std::string> codes{"NONE"};
  std::vector<std::string> match_ids{"none"};
  std::vector<std::string> series_ids{"none"};
  std::vector<std::string> tournament_ids;
  std::optional<FakeBus> bus;
  std::deque<Machine> machines;

  Machine& any_machine() { return machines[timeline.below(machines.size())]; }
};

}  // namespace tilebout::testing

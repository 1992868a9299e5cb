#include "tests/simulation/simulation.hpp"

#include <spdlog/spdlog.h>

#include <list>

#include "server/core/storage/damage.hpp"
#include "tests/simulation/bystanders.hpp"
#include "tests/simulation/damage.hpp"
#include "tests/simulation/person.hpp"
#include "tests/simulation/runner.hpp"
#include "tests/simulation/tournament_crowd.hpp"

namespace tilebout::testing {
namespace {

constexpr Duration storm_length = 30s;

// Long enough for any two seekers to be paired, and for any match to end with nobody moving.
constexpr Duration resting_time = 4min;

// Long enough for a round robin of series, or a knockout of draws, with nobody moving.
constexpr Duration time_to_play_out = 30min;

// Past the longest that anything may outlive its player: a challenge's code.
constexpr Duration settling_time = 11min;

class Simulation {
 public:
  Simulation(std::uint64_t seed, Layout layout, Fault fault)
      : stage_(seed, fault), dice_(stage_.timeline), script_(stage_, [this, fault] {
          return fault == Fault::dodger_changes_address ? std::to_string(dice_.below(1'000'000))
                                                        : "192.0.2.1";
        }) {
    settings_ = {.mailbox_lag = dice_.up_to(3ms),
                 .commit_lag = dice_.up_to(dice_.one_in(4) ? 400ms : 20ms),
                 .network_lag = dice_.up_to(60ms),
                 .confirms_before_commit = fault == Fault::confirms_before_commit,
                 .misses_disconnections = fault == Fault::misses_disconnections,
                 .commits_without_a_lease = fault == Fault::commits_without_a_lease};
    settings_.core.countdown = dice_.one_in(2) ? 0ms : 300ms;
    settings_.core.ready_timeout = 2s;
    settings_.core.return_timeout = 4s;
    settings_.core.move_interval = MatchTime{1 + dice_.below(60)};
    if (dice_.one_in(3)) settings_.core.max_per_address = 2;
    if (dice_.one_in(3)) settings_.core.max_house_matches = 2;
    has_bad_rows_ = dice_.one_in(2);
    has_crash_loop_ = dice_.one_in(3);
    for (auto i = 3 + dice_.below(5); i > 0; --i) {
      people_.emplace_back(stage_, dice_.one_in(5) ? "" : "p" + std::to_string(i));
    }
    for (auto i = dice_.below(3); i > 0; --i)
      runners_.emplace_back(stage_, "r" + std::to_string(i));
    stage_.machines.resize(layout == Layout::cluster ? 2 + dice_.below(3) : 1);
    if (layout == Layout::cluster) lay_bus();
    if (dice_.one_in(2)) {
      // The time that an entrant has must be longer than it takes to notice a fault.
      settings_.core.return_timeout = 10s;
      crowd_.emplace(stage_);
    }
  }

  SimulationReport run() {
    try {
      storm();
      settle();
    } catch (const std::runtime_error& violation) {
      report_.violation = violation.what();
    }
    for (const MemoryStore::Match& match : stage_.store.matches) {
      ++report_.matches;
      if (match.stored.result && !match.stored.result->rating_changes().empty()) ++report_.rated;
      if (is_set_aside(match.stored)) ++report_.set_aside;
      if (match.stored.opening.terms().code().by_name()) ++report_.by_name;
    }
    for (const auto& [id, event] : stage_.store.events)
      report_.series += event.kind == "series" ? 1 : 0;
    count_tournaments();
    report_.calls = stage_.witness.calls();
    report_.deltas = stage_.witness.deltas();
    report_.runs_ended = stage_.run_witness.ended().size();
    report_.run_moves = stage_.run_witness.deltas();
    return report_;
  }

 private:
  void count_tournaments() {
    for (const server::StoredTournament& one : stage_.store.tournament_rows) {
      if (one.state == v1::TOURNAMENT_STATE_FINISHED) ++report_.tournaments;
      for (const server::stored::PairingRow& pairing : one.pairings) {
        if (pairing.state() == v1::PAIRING_STATE_PLAYED) ++report_.pairings_played;
        if (pairing.state() == v1::PAIRING_STATE_FORFEIT) ++report_.forfeits;
      }
    }
  }

  void lay_bus() {
    stage_.bus.emplace(dice_, dice_.up_to(dice_.one_in(4) ? 100ms : 2ms));
    stage_.bus->loses = [this, odds = dice_.one_in(3) ? 8 : 300](NodeId, NodeId, const auto&) {
      const bool lost = dice_.one_in(odds);
      report_.lost_packets += lost ? 1 : 0;
      return lost;
    };
  }

  // A cluster's is longer, since each of its faults takes longer to get over.
  void storm() {
    const Instant end = dice_.now() + storm_length * (stage_.bus ? 2 : 1);
    while (dice_.now() < end) {
      disturb(stage_.any_machine());
      disturb_store();
      if (stage_.bus) disturb_cluster(stage_.any_machine());
      if (has_crash_loop_ && dice_.one_in(10)) run_script();
      if (crowd_ && dice_.one_in(2)) crowd_->act();
      for (Runner& runner : runners_) {
        if (dice_.one_in(2)) runner.act();
      }
      std::next(people_.begin(), static_cast<int>(dice_.below(people_.size())))->act();
      pass(dice_.one_in(3) ? Duration{} : dice_.up_to(150ms));
    }
  }

  void run_script() {
    constexpr std::array requests{R"({"seek": {}})", R"({"challenge": {}})",
                                  R"({"seek": {"houseBotLevel": 1}})"};
    script_.start(requests.at(dice_.below(requests.size())));
  }

  void disturb(Machine& machine) {
    if (!machine.server) {
      if (dice_.one_in(5)) start(machine);
    } else if (dice_.one_in(250)) {
      if (dice_.one_in(3) && !machine.frozen) halt(*machine.server);
      machine.server.reset();
      machine.frozen = false;
      ++report_.crashes;
    }
  }

  void disturb_store() {
    if (dice_.one_in(stage_.store.broken ? 30 : 250)) {
      stage_.store.broken = !stage_.store.broken;
      report_.outages += stage_.store.broken ? 1 : 0;
    }
    if (dice_.one_in(30)) stage_.store.lose_next_answer = true;
    if (has_bad_rows_ && dice_.one_in(150)) damage_a_row(stage_.store, dice_);
    if (has_bad_rows_ && dice_.one_in(400)) refuse_a_result(stage_.store, dice_);
  }

  void disturb_cluster(Machine& machine) {
    FakeBus& bus = *stage_.bus;
    if (dice_.one_in(bus.down ? 40 : 600)) {
      bus.down = !bus.down;
      report_.outages += bus.down ? 1 : 0;
    }
    if (dice_.one_in(100)) bus.unplugged.clear();
    if (!machine.server) return;
    if (dice_.one_in(900)) bus.unplugged.insert(machine.server->id());
    bool& cut = machine.server->cut_from_store;
    if (dice_.one_in(cut ? 40 : 900)) cut = !cut;
    if (dice_.one_in(machine.frozen ? 40 : 500)) set_frozen(machine, !machine.frozen);
  }

  void set_frozen(Machine& machine, bool frozen) {
    if (std::exchange(machine.frozen, frozen) == frozen) return;
    frozen ? machine.server->freeze() : machine.server->thaw();
    report_.freezes += frozen ? 1 : 0;
  }

  void halt(FakeServer& server) {
    const auto halted = server.halt();
    for (int i = 0; i < 20 && !halted(); ++i) dice_.run_for(100ms);
  }

  void start(Machine& machine) {
    machine.server.emplace(dice_, stage_.store, settings_, stage_.bus ? &*stage_.bus : nullptr);
  }

  // A node that finds itself evicted begins a new life, as the real one does.
  void pass(Duration time) {
    dice_.run_for(time);
    for (Machine& machine : stage_.machines) {
      if (machine.server && machine.server->out() && !machine.frozen) start(machine);
    }
    stage_.witness.note_owners(stage_.store);
  }

  void calm() {
    script_.stop();
    stage_.store.broken = false;
    if (stage_.bus) {
      stage_.bus->down = false;
      stage_.bus->unplugged.clear();
      stage_.bus->loses = nullptr;
    }
    for (Machine& machine : stage_.machines) {
      machine.server ? set_frozen(machine, false) : start(machine);
      machine.server->cut_from_store = false;
    }
    for (int second = 0; second < 15; ++second) pass(1s);
  }

  void settle() {
    calm();
    for (Runner& runner : runners_) runner.require_to_play([this](Duration time) { pass(time); });
    if (crowd_) end_tournaments();
    wait_up_to(resting_time, [this] { return !restless(); });
    if (const auto why = restless()) throw Violation{*why};
    stage_.store.calm = true;
    if (has_crash_loop_) require_bystanders_to_meet(stage_, script_);
    for (Person& person : people_) person.vanish();
    wait_up_to(settling_time, [this] { return is_empty(); });

    stage_.witness.check(stage_.store, stage_.store.damaged);
    stage_.tournament_witness.check(stage_.store, stage_.store.damaged);
    if (!is_empty()) throw Violation{"something is left over"};
    stage_.run_witness.check(stage_.store.runs());
    pass(5s);
    for (const auto& [mode, count] : stage_.store.crowd()) {
      require(count == server::Headcount{}, "somebody is still counted in", traits_of(mode).name);
    }
  }

  void end_tournaments() {
    const auto all_over = [this] {
      return std::ranges::all_of(stage_.store.tournament_rows, &server::StoredTournament::is_over);
    };
    wait_up_to(time_to_play_out, [&] {
      crowd_->see_them_out();
      return all_over();
    });
    require(all_over(), "a tournament never ended");
    crowd_->go_home();
  }

  void wait_up_to(Duration limit, const std::function<bool()>& condition) {
    for (const Instant end = dice_.now() + limit; dice_.now() < end && !condition();) pass(5s);
  }

  [[nodiscard]] std::optional<std::string> restless() const {
    for (const Person& person : people_) {
      if (auto complaint = person.complaint()) return complaint;
    }
    if (std::ranges::count_if(people_, &Person::seeks_anyone) > 1)
      return "two seekers were never paired";
    return std::nullopt;
  }

  // That codes expire is left to the single server: ten minutes of a cluster's pulses take long.
  [[nodiscard]] bool is_empty() {
    std::size_t codes = 0;
    for (const Machine& machine : stage_.machines) codes += machine.server->census().challenges;
    return stage_.store.journal.empty() && stage_.store.challenges().size() == codes &&
           std::ranges::all_of(stage_.machines, [&](const Machine& machine) {
             const FakeServer& server = *machine.server;
             const std::size_t hosts = stage_.bus ? server.census().challenges : 0;
             return server.census() == server::Census{.challenges = hosts} &&
                    server.remembered() == 0 && server.rooms() + server.sessions() == 0;
           });
  }

  Stage stage_;
  Timeline& dice_;
  CrashLoop script_;
  FakeSettings settings_;
  bool has_bad_rows_ = false;
  bool has_crash_loop_ = false;
  std::list<Person> people_;
  std::list<Runner> runners_;
  std::optional<TournamentCrowd> crowd_;
  SimulationReport report_;
};

}  // namespace

SimulationReport simulate(std::uint64_t seed, Layout layout, Fault fault) {
  spdlog::set_level(spdlog::level::off);
  return Simulation{seed, layout, fault}.run();
}

}  // namespace tilebout::testing

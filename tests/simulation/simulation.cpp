#include "tests/simulation/simulation.hpp"

#include <spdlog/spdlog.h>

#include <list>

#include "client/core/participant.hpp"
#include "proto/convert.hpp"
#include "tests/simulation/witness.hpp"
#include "tests/support/fake_server.hpp"

namespace tilebout::testing {
namespace {

using namespace std::chrono_literals;
namespace request = client::request;

constexpr Duration storm_length = 30s;

// Past the longest that anything may outlive its player: a challenge's code.
constexpr Duration settling_time = 11min;

class WatchedStore final : public MemoryStore {
 public:
  explicit WatchedStore(Fault fault) : fault_(fault) {}

  void commit() override {
    if (!broken) Witness::check_seats(*this);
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

  void end_match(const StoredMatch& match, WallTime now) override {
    MemoryStore::end_match(match, now);
    if (fault_ == Fault::alters_a_stored_seed)
      matches[match.number - 1].stored.result->clear_seed();
  }

 private:
  Fault fault_;
};

// All that the players share.
struct Stage {
  Stage(std::uint64_t seed, Fault fault) : timeline(seed), store(fault) {}

  Timeline timeline;
  WatchedStore store;
  Witness witness;
  std::vector<std::string> codes{"NONE"};
  std::vector<std::string> match_ids{"none"};
  std::optional<FakeServer> server;
};

// A person at the real client's logic, who does things at random.
class Person {
 public:
  Person(Stage& stage, std::string name) : stage_(stage), dice_(stage.timeline) {
    hello_.mutable_hello()->set_name(std::move(name));
  }

  void act() {
    if (!stage_.server) return;
    if (!wire_ || dice_.one_in(150)) return connect();
    if (dice_.one_in(70)) return vanish();
    if (me_.in_match() && me_.match()->seat()) return play();
    if (!me_.request() || dice_.one_in(8)) look_for_a_match();
  }

  void vanish() {
    if (const auto wire = std::exchange(wire_, nullptr)) wire->hang_up();
    me_.handle(client::Reconnecting{}, dice_.now());
  }

 private:
  // Without hanging up first, so that an old connection may still look alive.
  void connect() {
    if (wire_) {
      wire_->on_message = nullptr;
      wire_->on_closed = nullptr;
      dice_.at(dice_.now() + dice_.up_to(2s), [old = wire_] { old->hang_up(); });
      me_.handle(client::Reconnecting{}, dice_.now());
    }
    wire_ = stage_.server->connect();
    wire_->on_closed = [this] { vanish(); };
    wire_->on_message = [this](const v1::ServerMessage& message) { hear(message); };
    ear_ = {};
    send(hello_);
  }

  void hear(const v1::ServerMessage& message) {
    stage_.witness.hear(ear_, message);
    if (message.has_welcome()) hello_.mutable_hello()->set_token(message.welcome().token());
    if (message.has_match_found()) stage_.match_ids.push_back(message.match_found().match().id());
    if (!message.waiting().code().empty()) stage_.codes.push_back(message.waiting().code());
    if (message.has_error() && hello_.hello().token().empty()) {
      *hello_.mutable_hello()->mutable_name() += "x";
      return vanish();
    }
    me_.handle(message, dice_.now());
  }

  void send(v1::ClientMessage message) {
    if (message.has_ready()) {
      if (dice_.one_in(25)) return;
      // The client's own is truly random, and the run must repeat.
      message.mutable_ready()->set_entropy(std::to_string(dice_.below(100)));
    }
    if (wire_) wire_->send_bytes(message.SerializeAsString(), wire::Form::binary);
  }

  void play() {
    if (dice_.one_in(30)) return me_.resign();
    if (dice_.one_in(40)) return send(request::seek({}));
    for (auto moves = dice_.one_in(15) ? 11 : 1 + dice_.below(2); moves > 0; --moves) {
      me_.move(all_directions.at(dice_.below(4)));
    }
  }

  void look_for_a_match() {
    switch (dice_.below(12)) {
      case 0: return me_.cancel();
      case 1: return me_.ask(request::challenge(some_rules()));
      case 2:
      case 3: return me_.ask(request::join(recent(stage_.codes)));
      case 4: return me_.ask(request::watch(recent(stage_.match_ids)));
      case 5: return me_.ask(request::seek(some_rules(), 1));
      case 6:
      case 7: return me_.ask(request::rematch());
      default: return me_.ask(request::seek({}));
    }
  }

  // Small and short, so that every way of ending comes up.
  v1::Rules some_rules() {
    return wire::to_wire(*make_rules({.mode = all_modes.at(dice_.below(3)),
                                      .board_size = 3,
                                      .target_tile = 32,
                                      .time_limit_ms = 2'000 + dice_.below(6'000),
                                      .increment_ms = 0,
                                      .idle_limit_ms = 1'000}));
  }

  const std::string& recent(const std::vector<std::string>& all) {
    return all[all.size() - 1 - dice_.below(std::min<std::size_t>(all.size(), 2))];
  }

  Stage& stage_;
  Timeline& dice_;
  v1::ClientMessage hello_;
  client::Participant me_{[this](const v1::ClientMessage& message) { send(message); }};
  std::shared_ptr<FakeServer::Wire> wire_;
  Witness::Ear ear_;
};

class Simulation {
 public:
  Simulation(std::uint64_t seed, Fault fault) : stage_(seed, fault), dice_(stage_.timeline) {
    settings_ = {.mailbox_lag = dice_.up_to(3ms),
                 .commit_lag = dice_.up_to(dice_.one_in(4) ? 400ms : 20ms),
                 .network_lag = dice_.up_to(60ms),
                 .confirms_before_commit = fault == Fault::confirms_before_commit,
                 .misses_disconnections = fault == Fault::misses_disconnections};
    settings_.core.countdown = dice_.one_in(2) ? 0ms : 300ms;
    settings_.core.ready_timeout = 2s;
    settings_.core.return_timeout = 4s;
    settings_.core.move_interval = MatchTime{1 + dice_.below(60)};
    for (auto i = 3 + dice_.below(5); i > 0; --i) {
      people_.emplace_back(stage_, dice_.one_in(5) ? "" : "p" + std::to_string(i));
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
    }
    report_.deltas = stage_.witness.deltas();
    return report_;
  }

 private:
  void storm() {
    for (const Instant end = dice_.now() + storm_length; dice_.now() < end;) {
      disturb();
      std::next(people_.begin(), static_cast<int>(dice_.below(people_.size())))->act();
      dice_.run_for(dice_.one_in(3) ? Duration{} : dice_.up_to(150ms));
    }
  }

  void disturb() {
    if (!stage_.server) {
      if (dice_.one_in(5)) start_server();
    } else if (dice_.one_in(250)) {
      if (dice_.one_in(3)) halt();
      stage_.server.reset();
      ++report_.crashes;
    }
    if (dice_.one_in(stage_.store.broken ? 30 : 250)) {
      stage_.store.broken = !stage_.store.broken;
      report_.outages += stage_.store.broken ? 1 : 0;
    }
    if (dice_.one_in(30)) stage_.store.lose_next_answer = true;
  }

  void halt() {
    const auto halted = stage_.server->halt();
    for (int i = 0; i < 20 && !halted(); ++i) dice_.run_for(100ms);
  }

  void start_server() { stage_.server.emplace(dice_, stage_.store, settings_); }

  void settle() {
    stage_.store.broken = false;
    if (!stage_.server) start_server();
    dice_.run_for(2s);
    for (Person& person : people_) person.vanish();
    dice_.run_for(settling_time);

    stage_.witness.check(stage_.store);
    const FakeServer& server = *stage_.server;
    if (server.census() != server::Lobby::Census{} || server.rooms() + server.sessions() > 0 ||
        !stage_.store.journal.empty()) {
      throw Violation{"something is left over"};
    }
  }

  Stage stage_;
  Timeline& dice_;
  FakeSettings settings_;
  std::list<Person> people_;
  SimulationReport report_;
};

}  // namespace

SimulationReport simulate(std::uint64_t seed, Fault fault) {
  spdlog::set_level(spdlog::level::off);
  return Simulation{seed, fault}.run();
}

}  // namespace tilebout::testing

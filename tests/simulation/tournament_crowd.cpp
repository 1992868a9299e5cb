#include "tests/simulation/tournament_crowd.hpp"

#include <fmt/format.h>

#include <array>

#include "server/core/base/tokens.hpp"

namespace tilebout::testing {
namespace {

using namespace std::chrono_literals;

constexpr Duration between_pings = 400ms;
constexpr Duration longest_silence = 1500ms;

std::string entering(const std::string& id) {
  return fmt::format("{{enterTournament: {{tournamentId: '{}'}}}}", id);
}

}  // namespace

TournamentCrowd::TournamentCrowd(Stage& stage)
    : stage_(stage),
      dice_(stage.timeline),
      host_(stage, "name: 'host', asHost: true, registrationKey: '" + std::string(32, 'k') + "'",
            true) {
  for (auto i = 2 + dice_.below(5); i > 0; --i) {
    diligent_.emplace_back(stage, "rulesVersion: 2", stage.fault != Fault::an_entrant_stays_away);
  }
}

void TournamentCrowd::act() {
  const auto& hosted = host_.status().hosted();
  if (hosted.empty() || dice_.one_in(150)) return create();
  const v1::Status::Hosted& one = hosted[static_cast<int>(dice_.below(hosted.size()))];
  const std::string id = one.tournament_id();
  const bool is_open = one.state() == v1::TOURNAMENT_STATE_OPEN;
  if (dice_.one_in(is_open ? 25 : 60)) return enter_and_vanish(id);
  if (dice_.one_in(15)) return manage(id, is_open ? "START" : "RESUME");
  if (dice_.one_in(40)) {
    constexpr std::array actions{"HOLD", "HOLD", "HOLD", "REMOVE", "REMOVE", "FINISH", "CANCEL"};
    return manage(id, actions.at(dice_.below(actions.size())));
  }
  // One at a time, since a match of one tournament could make them miss another's.
  const Client& entrant =
      *std::next(diligent_.begin(), static_cast<int>(dice_.below(diligent_.size())));
  std::string& own = entered_[&entrant];
  const auto stored = stage_.store.tournament(own);
  if (!stored || stored->is_over()) own = id;
  entrant.say(entering(own));
  if (dice_.one_in(3)) entrant.say("{followTournament: {tournamentId: '" + own + "'}}");
  if (dice_.one_in(3)) entrant.say("{resign: {}}");
}

void TournamentCrowd::see_them_out() {
  for (const server::StoredTournament& one : stage_.store.tournament_rows) {
    if (one.state == v1::TOURNAMENT_STATE_OPEN)
      manage(one.id, one.row.entrants() < 3 ? "CANCEL" : "START");
    if (one.row.held_until() > 0) manage(one.id, "RESUME");
  }
}

void TournamentCrowd::go_home() {
  host_.go_home();
  for (Client& one : diligent_) one.go_home();
}

// Small and short, so that every way of ending comes up.
void TournamentCrowd::create() {
  const auto format = static_cast<v1::TournamentFormat>(1 + dice_.below(5));
  if (format == v1::TOURNAMENT_FORMAT_TIME_ATTACK) {
    return host_.say(fmt::format(
        "{{createTournament: {{key: 'a key of some length {}', settings: {{title: 'Cup',"
        " format: {}, durationMs: {}, board: '2x4'}}}}}}",
        stage_.store.tournament_rows.size(), static_cast<int>(format),
        2'000 + dice_.below(30'000)));
  }
  const bool is_arena = format == v1::TOURNAMENT_FORMAT_ARENA;
  host_.say(fmt::format(
      "{{createTournament: {{key: 'a key of some length {}', settings: {{title: 'Cup', format: {},"
      " durationMs: {}, rounds: {}, firstTo: {}, unlisted: {}, rules: {{mode: {}, boardSize: 3,"
      " targetTile: 32, timeLimitMs: 2000, incrementMs: 0, idleLimitMs: 1000}}}}}}}}",
      stage_.store.tournament_rows.size(), static_cast<int>(format),
      is_arena ? 2'000 + dice_.below(30'000) : 0,
      format == v1::TOURNAMENT_FORMAT_SWISS ? dice_.below(8) : 0,
      is_arena || dice_.one_in(2) ? 0 : 1 + dice_.below(2), dice_.one_in(4), 1 + dice_.below(3)));
}

void TournamentCrowd::manage(const std::string& id, const std::string& action) {
  host_.say(
      fmt::format("{{manageTournament: {{tournamentId: '{}', action: 'ACTION_{}', entrant: {}}}}}",
                  id, action, dice_.below(8)));
}

void TournamentCrowd::enter_and_vanish(const std::string& id) {
  Machine& machine = stage_.any_machine();
  if (!machine.server || machine.frozen) return;
  const auto wire = machine.server->connect();
  wire->send_bytes("{hello: {wantsStatus: true, rulesVersion: 2}}", wire::Form::json);
  wire->send_bytes(entering(id), wire::Form::json);
  dice_.at(dice_.now() + 1s, [wire] { wire->hang_up(); });
}

TournamentCrowd::Client::Client(Stage& stage, std::string hello, bool comes_back)
    : stage_(stage), hello_(std::move(hello)), comes_back_(comes_back) {
  stage.timeline.at(stage.timeline.now(), [this] { keep_in_touch(); });
}

void TournamentCrowd::Client::say(const std::string& json) const {
  if (wire_) wire_->send_bytes(json, wire::Form::json);
}

void TournamentCrowd::Client::go_home() {
  is_home_ = true;
  if (const auto wire = std::exchange(wire_, nullptr)) wire->hang_up();
}

void TournamentCrowd::Client::keep_in_touch() {
  if (is_home_) return;
  Timeline& timeline = stage_.timeline;
  const bool is_lost = !wire_ || timeline.now() > heard_at_ + longest_silence;
  if (is_lost && (comes_back_ || token_.empty())) connect();
  v1::ClientMessage ping;
  ping.mutable_ping();
  if (!is_lost) wire_->send_bytes(ping.SerializeAsString(), wire::Form::binary);
  timeline.at(timeline.now() + between_pings, [this] { keep_in_touch(); });
}

void TournamentCrowd::Client::connect() {
  if (const auto old = std::exchange(wire_, nullptr)) {
    old->on_message = nullptr;
    old->on_closed = nullptr;
    old->hang_up();
  }
  // As a balancer would, it passes over those that are down.
  Machine* machine = nullptr;
  for (int i = 0; i < 10 && (machine == nullptr || !machine->server || machine->frozen); ++i) {
    machine = &stage_.any_machine();
  }
  if (!machine->server || machine->frozen) return;
  wire_ = machine->server->connect("198.51.100.1");
  wire_->on_closed = [this] { heard_at_ = {}; };
  wire_->on_message = [this](const v1::ServerMessage& message) { hear(message); };
  heard_at_ = stage_.timeline.now();
  say(fmt::format("{{hello: {{wantsStatus: true, token: '{}', {}}}}}", token_, hello_));
  say("{caughtUp: {}}");
}

void TournamentCrowd::Client::hear(const v1::ServerMessage& message) {
  stage_.tournament_witness.hear(message);
  const v1::Error& error = message.error();
  const bool is_turned_away = error.closing() || (message.has_error() && token_.empty()) ||
                              error.message() == "say hello first";
  heard_at_ = is_turned_away ? Instant{} : stage_.timeline.now();
  if (message.has_status()) status_ = message.status();
  if (message.has_match_found()) say("{ready: {}}");
  if (message.has_tournament_created()) {
    stage_.tournament_ids.push_back(message.tournament_created().tournament_id());
  }
  if (!message.has_welcome()) return;
  token_ = message.welcome().token();
  if (const auto guest = server::guest_with_token(stage_.store.secret(), token_)) {
    stage_.tournament_witness.diligent.insert(guest->id);
  }
}

}  // namespace tilebout::testing

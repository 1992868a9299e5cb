#pragma once

#include "client/core/participant.hpp"
#include "client/core/queue_requests.hpp"
#include "proto/convert.hpp"
#include "server/core/base/tokens.hpp"
#include "tests/simulation/stage.hpp"

namespace tilebout::testing {

namespace request = client::request;
using namespace std::chrono_literals;

// A person at the real client's logic, who does things at random.
class Person {
 public:
  Person(Stage& stage, std::string name) : stage_(stage), dice_(stage.timeline) {
    hello_.mutable_hello()->set_name(std::move(name));
    if (!dice_.one_in(3)) hello_.mutable_hello()->set_wants_status(true);
    if (!dice_.one_in(3)) hello_.mutable_hello()->set_rules_version(newest_rules_version);
  }

  void act() {
    if (!wire_ && has_status() && dice_.one_in(3)) return change_plans();
    if (!wire_ || dice_.one_in(150)) return connect();
    if (dice_.one_in(70)) return vanish();
    if (has_status() && !stage_.tournament_ids.empty() && dice_.one_in(8)) return compete();
    if (me_.in_match() && me_.match()->seat()) return play();
    if (has_status() && dice_.one_in(5)) return change_plans();
    if (has_status() && dice_.one_in(4) && answer_or_pass_the_time()) return;
    if (!me_.request() || dice_.one_in(8)) look_for_a_match();
  }

  void vanish() {
    if (const auto wire = std::exchange(wire_, nullptr)) wire->hang_up();
    me_.handle(client::Reconnecting{}, dice_.now());
  }

  // Once all is calm, nobody who is still connected may be left hanging.
  [[nodiscard]] std::optional<std::string> complaint() const {
    if (!wire_) return std::nullopt;
    if (me_.reconnecting() || !me_.player()) return "a hello was never answered";
    if (me_.in_match()) return "never told of the end of " + me_.match()->info().id();
    if (has_status()) return difference_from_the_server();
    if (!me_.request()) return std::nullopt;
    if (me_.request()->has_challenge() || me_.request()->has_join()) {
      const auto open = stage_.store.challenges();
      if (std::ranges::count(open, me_.code(), &server::StoredChallenge::code) == 0) {
        return "left waiting on a code that is not open: " + me_.code();
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool seeks_anyone() const {
    return wire_ && me_.request() && me_.request()->has_seek() &&
           !me_.request()->seek().rules().has_board_size();
  }

 private:
  [[nodiscard]] bool has_status() const { return hello_.hello().wants_status(); }

  [[nodiscard]] std::optional<std::string> difference_from_the_server() const {
    if (!me_.settled()) return "a request was never answered";
    const std::string& token = hello_.hello().token();
    auto account = server::guest_with_token(stage_.store.secret(), token);
    if (!account) account = stage_.store.account_with_token(server::token_hash(token));

    v1::Status picture = me_.expected_status();
    if (picture.has_series() && !picture.series().finished())
      return "a series never ended: " + wire::to_json(picture);
    if (picture.seek().called()) return "a call never ended: " + wire::to_json(picture);
    if (picture.refuses_challenges() && !picture.challenges_received().empty()) {
      return "challenged against their wish: " + wire::to_json(picture);
    }
    picture.clear_answered();
    for (const Machine& machine : stage_.machines) {
      std::optional<v1::Status> truth = machine.server->status_of(account.value().id);
      if (!truth) continue;
      truth->clear_answered();
      if (truth->SerializeAsString() == picture.SerializeAsString()) return std::nullopt;
      return "a picture differs from the server's: " + wire::to_json(picture) + " is shown for " +
             wire::to_json(*truth);
    }
    return "there is no lobby";
  }

  // Without hanging up first, so that an old connection may still look alive.
  void connect() {
    Machine& machine = stage_.any_machine();
    if (!machine.server || machine.frozen) return;
    if (wire_) {
      wire_->on_message = nullptr;
      wire_->on_closed = nullptr;
      dice_.at(dice_.now() + dice_.up_to(2s), [old = wire_] { old->hang_up(); });
      me_.handle(client::Reconnecting{}, dice_.now());
    }
    wire_ = machine.server->connect();
    wire_->on_closed = [this] { vanish(); };
    wire_->on_message = [this](const v1::ServerMessage& message) { hear(message); };
    if (stage_.bus) listen_at(machine.server->id());
    ear_ = {};
    send(hello_);
  }

  void listen_at(NodeId node) {
    wire_->on_sending = [this, node, id = std::string{}](const v1::ServerMessage& message) mutable {
      if (message.has_snapshot()) id = message.snapshot().match().id();
      if (message.has_snapshot() || message.has_delta()) {
        stage_.witness.check_speaker(stage_.store, node, id);
      }
    };
  }

  void hear(const v1::ServerMessage& message) {
    stage_.witness.hear(ear_, message);
    stage_.tournament_witness.hear(message);
    if (message.status().has_series()) stage_.series_ids.push_back(message.status().series().id());
    if (message.has_status() && stage_.fault == Fault::loses_statuses && me_.settled()) return;
    if (message.has_welcome()) hello_.mutable_hello()->set_token(message.welcome().token());
    if (message.has_match_found()) stage_.match_ids.push_back(message.match_found().match().id());
    if (!message.waiting().code().empty()) stage_.codes.push_back(message.waiting().code());
    if (message.has_error() && hello_.hello().token().empty()) {
      *hello_.mutable_hello()->mutable_name() += "x";
      return vanish();
    }
    // The second is for a stray seek, which has kept the result of the last match from us.
    const bool unavailable = message.error().code() == v1::ERROR_CODE_UNAVAILABLE;
    if (message.error().closing() || (unavailable && me_.in_match())) return vanish();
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
    if (has_status() && dice_.one_in(60)) return change_plans();
    if (dice_.one_in(40)) return send(request::seek({}));
    for (auto moves = dice_.one_in(15) ? 11 : 1 + dice_.below(2); moves > 0; --moves) {
      me_.move(all_directions.at(dice_.below(4)));
    }
  }

  // False if there is no challenge to answer, and no wait in the queue.
  bool answer_or_pass_the_time() {
    const v1::Status& status = me_.expected_status();
    if (!status.challenges_received().empty()) {
      const std::string code = status.challenges_received(0).code();
      me_.ask(dice_.one_in(4) ? request::decline(code) : request::join(code));
      return true;
    }
    if (!status.has_seek()) return false;
    me_.ask(request::house_meanwhile(some_rules(), 1));
    return true;
  }

  void challenge_by_name() {
    const auto& players = stage_.store.players;
    if (players.empty() || dice_.one_in(6))
      return me_.ask(request::refuse_challenges(dice_.one_in(3)));
    const std::string name = players[dice_.below(players.size())].account.name;
    me_.ask(request::challenge_player(name, some_rules(), some_length()));
  }

  void look_for_a_match() {
    switch (dice_.below(has_status() ? 15 : 12)) {
      case 12: return challenge_by_name();
      case 13: return me_.ask(request::seek_any({}, {v1::MODE_DUEL, v1::MODE_RACE}));
      case 14: return me_.ask(request::seek(wire::to_wire(traits_of(Mode::race).standard)));
      case 0: return me_.cancel();
      case 1: return me_.ask(request::challenge(some_rules(), some_length()));
      case 2:
      case 3: return me_.ask(request::join(recent(stage_.codes)));
      case 4: return me_.ask(request::watch(recent(stage_.match_ids)));
      case 5: return me_.ask(request::seek(some_rules(), 1, some_length()));
      case 6:
      case 7: return me_.ask(request::rematch());
      default: return me_.ask(request::seek({}));
    }
  }

  // At any time, offline and in a match too.
  void change_plans() {
    switch (dice_.below(5)) {
      case 0: return me_.ask(request::look(recent(stage_.codes)));
      case 1: return me_.ask(request::follow(recent(stage_.series_ids)));
      case 2: return look_for_a_match();
      default: return me_.cancel(static_cast<v1::Activity>(dice_.below(v1::Activity_ARRAYSIZE)));
    }
  }

  void compete() {
    const std::string& id = recent(stage_.tournament_ids);
    v1::ClientMessage message;
    switch (dice_.below(6)) {
      case 0: message.mutable_leave_tournament()->set_tournament_id(id); break;
      case 1: message.mutable_follow_tournament()->set_tournament_id(id); break;
      default: message.mutable_enter_tournament()->set_tournament_id(id);
    }
    me_.ask(message);
  }

  // Of a series, or 0.
  std::uint32_t some_length() {
    return has_status() ? static_cast<std::uint32_t>(dice_.below(3)) : 0;
  }

  // Small and short, so that every way of ending comes up.
  v1::Rules some_rules() {
    return wire::to_wire(*make_rules({.mode = all_modes.at(dice_.below(all_modes.size())),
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

}  // namespace tilebout::testing

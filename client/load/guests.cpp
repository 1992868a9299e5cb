#include "client/load/guests.hpp"

#include <algorithm>

#include "client/core/failure.hpp"
#include "client/core/participant.hpp"
#include "client/load/checked_boards.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::load {
namespace {

class Guest : public Visitor {
 public:
  explicit Guest(Scene& shared, std::optional<Follower> follows = {})
      : scene(shared), follower(std::move(follows)) {}

  void greet(const Say& say) final {
    v1::ClientMessage message;
    message.mutable_hello()->set_bot(true);
    message.mutable_hello()->set_rules_version(newest_rules_version);
    if (std::exchange(doing, State::arriving) != State::leaving) {
      message.mutable_hello()->set_token(token_);
    }
    if (follower) follower->greet(*message.mutable_hello());
    send(message, say);
  }

  bool hear(std::string_view bytes, const Say& say) final {
    if (!wire::decode_server_frame(bytes, scene.form, scene.frame)) {
      throw client::Failure{"the server does not speak Tilebout's protocol"};
    }
    bool moved = false;
    int deltas = 0;
    for (const v1::ServerMessage& message : scene.frame.messages()) {
      if (message.has_error()) throw client::Failure{wire::printable(message.error().message())};
      if (message.has_welcome()) token_ = message.welcome().token();
      if (!message.snapshot().boards().empty()) match.reset(message.snapshot());
      if (message.has_delta()) match.apply(message.delta());
      if (message.has_delta() || message.has_run_delta()) ++deltas;
      moved |= take(message, say);
    }
    if (follower) {
      for (const auto& request : follower->hear(scene.frame, bytes.size())) send(request, say);
    }
    scene.report.deltas += deltas;
    if (deltas == scene.frame.messages_size()) {
      scene.report.delta_bytes += bytes.size();
      scene.report.deltas_sized += deltas;
    }
    return moved;
  }

  void move(const Say& /*say*/) override {}
  [[nodiscard]] State state() const final {
    return follower && !follower->is_in() ? State::arriving : doing;
  }

 protected:
  // True if the message is the delta of this guest's move.
  virtual bool take(const v1::ServerMessage& message, const Say& /*say*/) {
    if (message.has_welcome()) doing = State::resting;
    return false;
  }

  void send(const v1::ClientMessage& message, const Say& say) const {
    say(wire::encode_client_message(message, scene.form));
  }

  Scene& scene;
  std::optional<Follower> follower;
  State doing = State::arriving;
  CheckedMatch match;

 private:
  std::string token_;
};

class Spectator final : public Guest {
 public:
  using Guest::Guest;

  void look_around(const Say& say) override {
    if (doing == State::arriving || watching_ == scene.featured_match) return;
    watching_ = scene.featured_match;
    send(client::request::watch(watching_), say);
  }

 private:
  bool take(const v1::ServerMessage& message, const Say& say) override {
    if (message.has_welcome()) watching_.clear();
    return Guest::take(message, say);
  }

  std::string watching_;
};

// A guest who plays, in matches or alone.
class Mover : public Guest {
 public:
  using Guest::Guest;

  void move(const Say& say) final {
    v1::ClientMessage message;
    v1::Move& move = move_in(message);
    move.set_id(++move_id);
    move.set_direction(wire::to_wire(next_.value()));
    doing = State::moved;
    send(message, say);
  }

 protected:
  virtual v1::Move& move_in(v1::ClientMessage& message) = 0;

  // Returns whether a move was out.
  bool choose_move(const Board& board) {
    next_ = beginners_move(board);
    return std::exchange(doing, next_ ? State::to_move : State::resting) == State::moved;
  }

  bool stays_after_the_game() {
    doing = State::leaving;
    return !std::bernoulli_distribution{scene.churn}(scene.random);
  }

  std::uint32_t move_id = 0;

 private:
  std::optional<Direction> next_;
};

class Player final : public Mover {
 public:
  Player(Scene& shared, bool featured) : Mover(shared), featured_(featured) {}
  Player(Scene& shared, Follower entrant) : Mover(shared, entrant) {}

 private:
  v1::Move& move_in(v1::ClientMessage& message) override { return *message.mutable_move(); }

  bool take(const v1::ServerMessage& message, const Say& say) override {
    if (message.has_delta()) {
      const v1::Delta& delta = message.delta();
      const bool is_stone = delta.move_id() == 0;
      if (delta.seat() != wire::to_wire(seat_) || (is_stone && doing != State::to_move))
        return false;
      return think() && delta.move_id() == move_id;
    }
    if (message.has_welcome()) {
      doing = State::seeking;
      if (message.welcome().match_id().empty()) seek(say);
    } else if (message.has_match_found()) {
      sit_down(message.match_found(), say);
    } else if (message.has_hold()) {
      if (message.hold().reason() == v1::HOLD_REASON_STORAGE) {
        scene.report.add_error("a match was held for the server's storage or cluster");
      }
      if (doing != State::seeking) doing = State::resting;
    } else if (message.has_snapshot() && !message.snapshot().has_hold()) {
      go_on(message.snapshot());
    } else if (message.has_move_rejected()) {
      rejected(message.move_rejected().reason());
    } else if (message.has_match_ended()) {
      ++scene.report.match_ends;
      if (stays_after_the_game()) seek(say);
    }
    return false;
  }

  // An entrant's matches come by themselves.
  void seek(const Say& say) {
    doing = follower ? State::resting : State::seeking;
    if (follower) return;
    v1::Rules rules;
    rules.set_mode(scene.game == Game::battle ? v1::MODE_BATTLE : v1::MODE_RACE);
    send(client::request::seek(rules), say);
  }

  void sit_down(const v1::MatchFound& found, const Say& say) {
    seat_ = wire::seat_from(found.seat()).value_or(Seat::first);
    if (featured_) scene.featured_match = found.match().id();
    v1::ClientMessage message;
    message.mutable_ready()->set_entropy(std::to_string(scene.random()));
    send(message, say);
  }

  void go_on(const v1::Snapshot& snapshot) {
    if (snapshot.last_move_ids_size() != 2) throw client::Failure{"a snapshot lacks its move ids"};
    move_id = snapshot.last_move_ids(index_of(seat_));
    if (scene.trace && snapshot.seq() == 0) scene.trace->start();
    think();
  }

  // A move may cross with a hold, a stone or the end of the match. Any other was legal.
  void rejected(v1::Rejection reason) {
    if (reason == v1::REJECTION_NO_CHANGE && match.has_stones()) return static_cast<void>(think());
    if (reason != v1::REJECTION_NOT_PLAYING) {
      throw client::Failure{"a legal move got " + v1::Rejection_Name(reason)};
    }
    if (doing == State::moved) doing = State::resting;
  }

  bool think() { return choose_move(match.board_of(seat_)); }

  bool featured_ = false;
  Seat seat_ = Seat::first;
};

class SoloPlayer final : public Mover {
 public:
  using Mover::Mover;

 private:
  v1::Move& move_in(v1::ClientMessage& message) override { return *message.mutable_run_move(); }

  bool take(const v1::ServerMessage& message, const Say& say) override {
    if (message.has_run_delta()) {
      run_.apply(message.run_delta());
      choose_move(run_.board());
      return true;
    }
    if (message.has_welcome()) {
      doing = State::seeking;
      v1::ClientMessage open;
      open.mutable_open_run()->mutable_slot()->set_board("4x4");
      send(open, say);
    } else if (message.has_run_state()) {
      go_on(message.run_state(), say);
    } else if (message.has_run_hold() || message.has_run_move_rejected()) {
      throw client::Failure{"a run was held for the server's storage, or a legal move rejected"};
    } else if (message.has_run_ended()) {
      ++scene.report.runs;
      if (stays_after_the_game()) start(say);
    }
    return false;
  }

  void go_on(const v1::RunState& state, const Say& say) {
    next_commitment_ = state.next_commitment();
    if (!state.has_run()) return start(say);
    run_.reset(state);
    if (scene.trace && state.run().move_count() == 0) scene.trace->start();
    choose_move(run_.board());
  }

  void start(const Say& say) {
    doing = State::seeking;
    v1::ClientMessage message;
    message.mutable_start_run()->set_commitment(next_commitment_);
    message.mutable_start_run()->set_entropy(std::to_string(scene.random()));
    send(message, say);
  }

  CheckedRun run_;
  std::string next_commitment_;
};

}  // namespace

std::unique_ptr<Visitor> make_player(Scene& scene, bool featured) {
  if (scene.game == Game::run) return std::make_unique<SoloPlayer>(scene);
  return std::make_unique<Player>(scene, featured);
}

std::unique_ptr<Visitor> make_spectator(Scene& scene) { return std::make_unique<Spectator>(scene); }

std::unique_ptr<Visitor> make_entrant(Scene& scene) {
  return std::make_unique<Player>(scene, Follower{scene.tournament, scene.report, true});
}

std::unique_ptr<Visitor> make_follower(Scene& scene) {
  return std::make_unique<Guest>(scene, Follower{scene.tournament, scene.report, false});
}

std::unique_ptr<Visitor> make_idler(Scene& scene) { return std::make_unique<Guest>(scene); }

}  // namespace tilebout::load

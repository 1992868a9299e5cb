#include "client/load/guests.hpp"

#include <algorithm>

#include "client/core/failure.hpp"
#include "client/core/participant.hpp"
#include "engine/slide.hpp"
#include "proto/events.hpp"
#include "proto/text.hpp"

namespace tilebout::load {
namespace {

// A race as its deltas give it. A Mirror would keep them all, which a crowd has no room for.
class Race {
 public:
  void reset(const v1::Snapshot& snapshot) {
    const auto position = wire::position_from(snapshot);
    if (!position) throw client::Failure{position.error().cause};
    seq_ = position->seq;
    scores_ = position->scores;
    boards_ = position->boards;
  }

  // The delta must be the next, and be the engine's slide with one new tile.
  void apply(const v1::Delta& delta) {
    const auto require = [](bool holds, const char* what) {
      if (!holds) throw client::Failure{std::string{"a delta has the wrong "} + what};
    };
    const auto seat = wire::seat_from(delta.seat());
    const auto direction = wire::direction_from(delta.direction());
    require(delta.seq() == ++seq_, "number");
    require(seat && direction && delta.cells_size() == delta.values_size(), "shape");

    Board& board = boards_[*seat];
    const Slide slide = tilebout::move(board, *direction);
    require(slide.changed, "direction");
    require(delta.score() == (scores_[*seat] += slide.gained), "score");
    board = board.edited([&](std::span<Cell> cells) {
      for (int i = 0; i < delta.cells_size(); ++i) {
        const auto content = Cell::from_value(delta.values(i));
        require(content && delta.cells(i) < cells.size(), "cells");
        cells[delta.cells(i)] = *content;
      }
    });
    require(delta.placed_cell() < board.cells().size(), "new tile");
    const auto placed = static_cast<int>(delta.placed_cell());
    const Cell tile = board[placed];
    require(slide.board[placed].is_empty() && (tile == Cell::two() || tile == Cell::four()),
            "new tile");
    require(board == slide.board.with(placed, tile), "cells");
  }

  // As a beginner plays: into one corner, by the better of two ways, while either moves anything.
  [[nodiscard]] std::optional<Direction> choose(Seat seat) const {
    const Board& board = boards_[seat];
    const Slide left = tilebout::move(board, Direction::left);
    const Slide down = tilebout::move(board, Direction::down);
    if (left.changed && (!down.changed || left.gained > down.gained)) return Direction::left;
    if (down.changed) return Direction::down;
    for (const Direction direction : {Direction::right, Direction::up}) {
      if (tilebout::move(board, direction).changed) return direction;
    }
    return std::nullopt;
  }

 private:
  std::uint32_t seq_ = 0;
  BySeat<Score> scores_;
  BySeat<Board> boards_;
};

class Guest : public Visitor {
 public:
  explicit Guest(Scene& shared, std::optional<Follower> follows = {})
      : scene(shared), follower(std::move(follows)) {}

  void greet(const Say& say) final {
    v1::ClientMessage message;
    message.mutable_hello()->set_bot(true);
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
      if (!message.snapshot().boards().empty()) race.reset(message.snapshot());
      if (message.has_delta()) {
        race.apply(message.delta());
        ++deltas;
      }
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
  Race race;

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

class Player final : public Guest {
 public:
  Player(Scene& shared, bool featured) : Guest(shared), featured_(featured) {}
  Player(Scene& shared, Follower entrant) : Guest(shared, entrant) {}

  void move(const Say& say) override {
    v1::ClientMessage message;
    message.mutable_move()->set_id(++move_id_);
    message.mutable_move()->set_direction(wire::to_wire(next_.value()));
    doing = State::moved;
    send(message, say);
  }

 private:
  bool take(const v1::ServerMessage& message, const Say& say) override {
    if (message.has_delta()) {
      if (message.delta().seat() != wire::to_wire(seat_)) return false;
      return think() && message.delta().move_id() == move_id_;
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
      doing = State::leaving;
      if (!std::bernoulli_distribution{scene.churn}(scene.random)) seek(say);
    }
    return false;
  }

  // An entrant's matches come by themselves.
  void seek(const Say& say) {
    doing = follower ? State::resting : State::seeking;
    if (follower) return;
    v1::Rules rules;
    rules.set_mode(v1::MODE_RACE);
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
    move_id_ = snapshot.last_move_ids(index_of(seat_));
    if (scene.trace && snapshot.seq() == 0) scene.trace->start();
    think();
  }

  // A move may cross with a hold or the end of the match. Any other was legal.
  void rejected(v1::Rejection reason) {
    if (reason != v1::REJECTION_NOT_PLAYING) {
      throw client::Failure{"a legal move got " + v1::Rejection_Name(reason)};
    }
    if (doing == State::moved) doing = State::resting;
  }

  // Returns whether a move was out.
  bool think() {
    next_ = race.choose(seat_);
    return std::exchange(doing, next_ ? State::to_move : State::resting) == State::moved;
  }

  bool featured_ = false;
  Seat seat_ = Seat::first;
  std::uint32_t move_id_ = 0;
  std::optional<Direction> next_;
};

}  // namespace

std::unique_ptr<Visitor> make_player(Scene& scene, bool featured) {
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

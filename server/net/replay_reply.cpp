#include "server/net/replay_reply.hpp"

#include "proto/codec.hpp"
#include "proto/scratchpad.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::server::net {
namespace {

class ReplayTail final : public BodyTail {
 public:
  ReplayTail(std::shared_ptr<const FinishedGame> game, std::string after_moves)
      : game_(std::move(game)), after_moves_(std::move(after_moves)), length_(after_moves_.size()) {
    for (std::size_t i = 0; i < game_->moves.size(); ++i) {
      wire::Scratchpad pad;
      write_move(i, pad);
      length_ += pad.written().size();
    }
  }

  [[nodiscard]] std::size_t length() const override { return length_; }
  [[nodiscard]] std::size_t memory() const override { return game_->memory(); }

  void append_to(std::string& text, std::size_t bytes) override {
    for (const std::size_t end = text.size() + bytes; next_ < game_->moves.size(); ++next_) {
      if (text.size() >= end) return;
      wire::Scratchpad pad;
      write_move(next_, pad);
      text += pad.written();
    }
    text += std::exchange(after_moves_, {});
  }

 private:
  void write_move(std::size_t i, wire::Scratchpad& pad) const {
    const FinishedGame::Move move = game_->moves[i];
    pad.text(i == 0 ? R"({"seat":)" : R"(,{"seat":)");
    pad.decimal(move.seat);
    pad.text(R"(,"direction":")");
    pad.text(directions_.at(move.direction - 1));
    pad.text(R"(","atMs":)");
    pad.decimal(game_->times_ms[i]);
    pad.text("}");
  }

  const std::array<std::string, 4> directions_{
      v1::Direction_Name(v1::DIRECTION_LEFT), v1::Direction_Name(v1::DIRECTION_RIGHT),
      v1::Direction_Name(v1::DIRECTION_UP), v1::Direction_Name(v1::DIRECTION_DOWN)};
  const std::shared_ptr<const FinishedGame> game_;
  std::string after_moves_;
  std::size_t length_;
  std::size_t next_ = 0;
};

}  // namespace

HttpReply replay_reply(const StoredMatch& match, std::shared_ptr<const FinishedGame> game) {
  v1::Replay replay;
  *replay.mutable_match() = match.opening.info();
  *replay.mutable_result() = match.result.value();
  *replay.mutable_boards() = game->last_position.boards();
  const std::string json = wire::to_json(replay);

  // Inside a string its quotes would be escaped, so this is the field.
  constexpr std::string_view before_moves = R"("moves":[)";
  const std::size_t field = json.find(before_moves);
  TILEBOUT_CHECK(field != std::string::npos);
  const std::size_t gap = field + before_moves.size();
  return {.body = json.substr(0, gap),
          .tail = std::make_shared<ReplayTail>(std::move(game), json.substr(gap))};
}

}  // namespace tilebout::server::net

#include "server/net/moves_tail.hpp"

#include <array>
#include <utility>

#include "engine/check.hpp"
#include "proto/codec.hpp"

namespace tilebout::server::net {
namespace {

class MovesTail final : public BodyTail {
 public:
  MovesTail(MoveList moves, std::string after_moves)
      : moves_(std::move(moves)),
        after_moves_(std::move(after_moves)),
        length_(after_moves_.size()) {
    for (std::size_t i = 0; i < moves_.count; ++i) {
      wire::Scratchpad pad;
      write_move(i, pad);
      length_ += pad.written().size();
    }
  }

  [[nodiscard]] std::size_t length() const override { return length_; }
  [[nodiscard]] std::size_t memory() const override { return moves_.memory; }

  void append_to(std::string& text, std::size_t bytes) override {
    for (const std::size_t end = text.size() + bytes; next_ < moves_.count; ++next_) {
      if (text.size() >= end) return;
      wire::Scratchpad pad;
      write_move(next_, pad);
      text += pad.written();
    }
    text += std::exchange(after_moves_, {});
  }

 private:
  void write_move(std::size_t i, wire::Scratchpad& pad) const {
    if (i > 0) pad.text(",");
    moves_.write(i, pad);
  }

  const MoveList moves_;
  std::string after_moves_;
  std::size_t length_;
  std::size_t next_ = 0;
};

}  // namespace

void write_direction(v1::Direction direction, wire::Scratchpad& pad) {
  static const std::array<std::string, 4> names{
      v1::Direction_Name(v1::DIRECTION_LEFT), v1::Direction_Name(v1::DIRECTION_RIGHT),
      v1::Direction_Name(v1::DIRECTION_UP), v1::Direction_Name(v1::DIRECTION_DOWN)};
  pad.text(R"("direction":")");
  pad.text(names.at(direction - 1));
  pad.text("\"");
}

HttpReply reply_with_moves(const google::protobuf::Message& replay, MoveList moves) {
  const std::string json = wire::to_json(replay);

  // Inside a string its quotes would be escaped, so this is the field.
  constexpr std::string_view before_moves = R"("moves":[)";
  const std::size_t field = json.find(before_moves);
  TILEBOUT_CHECK(field != std::string::npos);
  const std::size_t gap = field + before_moves.size();
  return {.body = json.substr(0, gap),
          .tail = std::make_shared<MovesTail>(std::move(moves), json.substr(gap))};
}

}  // namespace tilebout::server::net

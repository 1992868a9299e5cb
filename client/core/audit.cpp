#include "client/core/audit.hpp"

#include <fmt/format.h>

#include "client/core/failure.hpp"
#include "client/core/http.hpp"
#include "proto/replay.hpp"

namespace tilebout::client {
namespace {

constexpr const char* no_seed = "the server set the match aside as damaged, and gave no seed";

bool saw_every_event(const Mirror& mirror) {
  return mirror.seen().events.size() == (mirror.position() ? mirror.position()->seq : 0);
}

bool own_entropy_was_replaced(const Mirror& mirror) {
  const v1::Result& result = mirror.result().value();
  const std::optional<std::string>& own = mirror.seen().own_entropy;
  if (!own || !mirror.seat() || result.entropy_size() != 2) return false;
  const std::string& used = result.entropy(index_of(*mirror.seat()));
  const bool came_too_late = used.empty() && !mirror.position();
  return used != *own && !came_too_late;
}

// Walks along what was seen as the replay is played, and keeps the first difference.
class Comparison {
 public:
  explicit Comparison(const Mirror::Seen& seen)
      : snapshots_(seen.snapshots), events_(seen.events) {}

  void observe(const Position& position, const Event* event) {
    for (; event != nullptr && !events_.empty() && events_.front().seq == event->seq;
         events_ = events_.subspan(1)) {
      if (events_.front() != *event) note("event", event->seq);
    }
    for (; !snapshots_.empty() && snapshots_.front().seq == position.seq;
         snapshots_ = snapshots_.subspan(1)) {
      const Position& shown = snapshots_.front();
      if (shown.boards != position.boards || shown.scores != position.scores) {
        note("the snapshot after event", position.seq);
      }
    }
  }

  std::optional<Difference> finish() {
    if (!events_.empty()) note("event", events_.front().seq);
    if (!snapshots_.empty()) note("the snapshot after event", snapshots_.front().seq);
    return first_;
  }

 private:
  void note(std::string_view what, std::uint32_t seq) {
    if (!first_)
      first_ = {fmt::format("{} {} was not what the seed and the moves give", what, seq)};
  }

  std::span<const Position> snapshots_;
  std::span<const Event> events_;
  std::optional<Difference> first_;
};

}  // namespace

std::optional<Difference> audit(const Mirror& mirror,
                                const google::protobuf::RepeatedPtrField<v1::Replay::Move>& moves) {
  if (is_set_aside(mirror.result().value())) return Difference{no_seed};
  if (own_entropy_was_replaced(mirror)) return Difference{"the server did not use your entropy"};

  v1::Replay replay;
  *replay.mutable_match() = mirror.info();
  *replay.mutable_moves() = moves;
  *replay.mutable_result() = mirror.result().value();
  Comparison comparison{mirror.seen()};
  const auto end = wire::verify(replay, [&](const Position& position, const Event* event) {
    comparison.observe(position, event);
  });
  return end ? comparison.finish() : end.error();
}

std::optional<Difference> audit(const Mirror& mirror, const Address& server) {
  if (is_set_aside(mirror.result().value())) throw Failure{no_seed};
  if (!saw_every_event(mirror)) {
    return audit(mirror, fetch_replay(server, mirror.info().id()).moves());
  }
  google::protobuf::RepeatedPtrField<v1::Replay::Move> moves;
  for (const Event& event : mirror.seen().events) {
    if (event.direction) *moves.Add() = wire::to_wire({event.seat, *event.direction, event.at});
  }
  return audit(mirror, moves);
}

}  // namespace tilebout::client

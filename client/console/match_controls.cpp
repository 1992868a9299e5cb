#include "client/console/match_controls.hpp"

#include <fmt/format.h>

#include "engine/modes/definition.hpp"

namespace tilebout::console {
namespace {

constexpr MatchTime longest_idle_warning{10'000};

Line advice_for(const MatchPicture& picture) {
  const Position& position = picture.position;
  const Seat you = picture.you.value();
  const auto deadline = position.move_deadline(you);
  if (traits_of(position.rules.mode).takes_turns) {
    return deadline ? Line{"Your move", styles::accent} : Line{"Their move", styles::quiet};
  }
  if (!deadline) {
    return {definition_of(position.rules).wording.while_locked(position.scores[you]),
            styles::strong};
  }
  const MatchTime left = *deadline - picture.time;
  if (left > std::min(position.rules.idle_limit.value() / 2, longest_idle_warning)) return {};
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, MatchTime{1}));
  return {fmt::format("Move, or you lose in {} s", seconds.count()), styles::alarm};
}

}  // namespace

void MatchControls::move(client::Participant& me, Key pressed, Instant now) {
  const auto direction = direction_of(pressed);
  if (!direction || !me.in_match() || !me.match()->seat() || !me.match()->in_play()) return;
  const client::Mirror& match = *me.match();
  const KeyLimit::Backlog backlog{
      .pace = match.rules().move_interval,
      .until_next_move = match.position()->earliest_move(*match.seat()) - match.time_at(now),
      .unanswered = me.unanswered_moves()};
  if (key_limit_.admit(*direction, backlog, now)) me.move(*direction);
}

void MatchControls::add_to(MatchPicture& picture, const client::Participant& me,
                           Instant now) const {
  picture.keys = "arrows, WASD or hjkl: move   ?: rules   q: resign";
  if (key_limit_.has_just_refused(now)) picture.on_own_board = " too fast ";
  if (me.match().value().in_play()) picture.status = advice_for(picture);
}

}  // namespace tilebout::console

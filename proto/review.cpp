#include "proto/review.hpp"

#include <algorithm>
#include <cmath>

#include "proto/convert.hpp"

namespace tilebout::wire {
namespace {

constexpr std::int32_t no_slide = -1;

std::int32_t on_scale(float value, bots::ValueUnit unit) {
  return static_cast<std::int32_t>(
      std::lround(unit == bots::ValueUnit::percent ? 100 * value : value));
}

// Further digits would only be noise in the JSON.
double to_hundredths(double value) { return std::round(100 * value) / 100 + 0.0; }

void write_mistake(const review::ReviewedMove& move, std::uint32_t number, v1::Mistake& out) {
  out.set_move(number);
  out.set_played(to_wire(move.played));
  out.set_best(to_wire(move.best));
  out.set_loss(to_hundredths(move.loss));
  out.set_severity(move.grade == review::Grade::blunder ? v1::SEVERITY_BLUNDER
                                                        : v1::SEVERITY_MISTAKE);
  out.set_turning_point(move.turning_point);
}

void write_seat(const review::SeatReview& seat, bots::ValueUnit unit, v1::SeatReview& out) {
  out.set_accuracy(to_hundredths(seat.accuracy));
  out.set_loss(to_hundredths(seat.loss));
  out.set_luck(to_hundredths(seat.luck));
  out.set_verdict(seat.verdict);
  for (const review::ReviewedMove& move : seat.moves) {
    out.set_moves(out.moves() + 1);
    for (const std::optional<float>& value : move.values) {
      out.add_values(value ? std::max(on_scale(*value, unit), 0) : no_slide);
    }
    out.add_spawn_luck(on_scale(move.luck, unit));
    if (move.grade != review::Grade::sound) write_mistake(move, out.moves(), *out.add_mistakes());
  }
}

}  // namespace

v1::Review to_proto(const review::Review& review) {
  v1::Review out;
  out.set_unit(review.unit == bots::ValueUnit::percent ? v1::REVIEW_UNIT_PERCENT
                                                       : v1::REVIEW_UNIT_POINTS);
  for (const review::SeatReview& seat : review.seats) {
    write_seat(seat, review.unit, *out.add_seats());
  }
  for (const float standing : review.standing) out.add_standing(on_scale(standing, review.unit));
  out.set_not_measured(std::string{review.not_measured});
  return out;
}

}  // namespace tilebout::wire

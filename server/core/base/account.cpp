#include "server/core/base/account.hpp"

#include "proto/convert.hpp"

namespace tilebout::server {

glicko::Skill Rating::skill_at(WallTime now) const {
  return glicko::after_absence(skill, now - rated_at);
}

WallTime Rating::provisional_from() const {
  const glicko::Periods left = glicko::until_provisional(skill);
  if (left.count() <= 0) return {};
  return rated_at + std::chrono::ceil<WallTime::duration>(left);
}

v1::Rating describe(const Rating& rating, Mode mode, WallTime now) {
  v1::Rating message;
  message.set_mode(wire::to_wire(mode));
  message.set_value(rating.skill.value);
  message.set_deviation(rating.skill_at(now).deviation);
  message.set_matches(rating.matches);
  message.set_provisional(now >= rating.provisional_from());
  return message;
}

v1::Player describe(const Account& account) {
  v1::Player player;
  player.set_name(account.name);
  player.set_guest(is_guest(account.principal()));
  player.set_bot(account.bot);
  return player;
}

}  // namespace tilebout::server

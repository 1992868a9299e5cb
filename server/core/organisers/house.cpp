#include "server/core/organisers/house.hpp"

#include "proto/convert.hpp"
#include "server/core/organisers/match_request.hpp"

namespace tilebout::server {

RequestError HouseOrganiser::serve(const Request& request) {
  const v1::Seek& seek = request.message.seek();
  const auto asked = MatchRequest::checked(seek.rules(), seek.first_to(), lobby_.context.settings);
  if (!asked) return asked.error();
  if (seek.meanwhile() && seek.first_to() > 0) {
    return make_error(v1::ERROR_CODE_BAD_RULES,
                      "a series cannot be played from the queue: leave out first_to or meanwhile");
  }
  if (seek.or_house()) {
    return make_error(
        v1::ERROR_CODE_BAD_RULES,
        "or_house is for the queue, which picks the level: leave out house_bot_level");
  }
  if (auto refusal = lobby_.matches.refusal_to_open(true)) return refusal;

  const v1::Activity came_by = seek.meanwhile() ? v1::ACTIVITY_UNSPECIFIED : v1::ACTIVITY_SEEK;
  Plan plan =
      asked->plan_for(lobby_.toss(entrant_of(request.player.account, came_by),
                                  {PlayerId::house, wire::house_player(seek.house_bot_level())}));
  plan.house_level = seek.house_bot_level();
  opener_.open(std::move(plan), request.ticket);
  request.player.session->tell(say::waiting());
  return std::nullopt;
}

}  // namespace tilebout::server

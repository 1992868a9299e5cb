#include "client/console/lobby_wait.hpp"

#include <algorithm>

#include "client/core/wording.hpp"
#include "proto/convert.hpp"

namespace tilebout::console {
namespace {

// Into the new match, for a server that has no countdown.
constexpr std::chrono::seconds call_is_shown_for{5};

bool is_called_off(const v1::Result& result) {
  return result.reason() == v1::END_REASON_ABORTED && result.no_start().withdrew().empty() &&
         result.no_start().absent().empty();
}

}  // namespace

// One update may bring the call, the end of the old match and the new one, or any part of that.
void QueueWait::update(Instant now) {
  const bool seeks = live_.me().expected_status().has_seek();
  if (!seeks || live_.offline()) since_ = now;
  const std::optional<client::Mirror>& match = live_.me().match();
  if (!match || !match->seat()) return;
  const std::string& id = match->info().id();
  if (!is_against_the_house(match->info())) {
    if (!std::exchange(house_match_, {}).empty()) called_to_ = id;
  } else if (!match->result()) {
    house_match_ = seeks ? id : "";
  } else if (!is_called_off(*match->result())) {
    house_match_.clear();
  }
}

void QueueWait::add_to(MatchPicture& picture, Instant now) const {
  const v1::Status& status = live_.me().expected_status();
  if (status.has_seek()) picture.aside = "In the queue " + client::clock_text(length(now));
  if (Line line = why_called_off(); !line.text.empty()) picture.status = std::move(line);
  if (picture.info.id() == called_to_ && live_.playing() && picture.time < call_is_shown_for) {
    const v1::Player& opponent = picture.info.players(index_of(other(picture.you.value())));
    picture.detail = {
        "Found: " + client::name_of(opponent) + ". Your match against the house is called off.",
        styles::banner};
  }
}

Line QueueWait::why_called_off() const {
  const client::Participant& me = live_.me();
  const v1::Status& status = me.expected_status();
  if (status.seek().called()) return {"An opponent is found!", styles::banner};
  if (!status.has_seek() || !me.match() || me.in_match() ||
      me.match()->info().id() != house_match_) {
    return {};
  }
  return {"Called off for an opponent who has left. You keep your place.", styles::banner};
}

bool is_against_the_house(const v1::MatchInfo& info) {
  return std::any_of(info.players().begin(), info.players().end(), wire::is_house);
}

}  // namespace tilebout::console

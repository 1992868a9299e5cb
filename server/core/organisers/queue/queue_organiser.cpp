#include "server/core/organisers/queue/queue_organiser.hpp"

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/base/house_ratings.hpp"
#include "server/core/organisers/match_request.hpp"

namespace tilebout::server {
namespace {

Result<std::vector<Rules>, v1::Error> rules_sought(const v1::Seek& seek, const Settings& settings) {
  if (seek.first_to() > 0) {
    return make_error(v1::ERROR_CODE_BAD_RULES,
                      "the queue has no series: first_to needs a challenge or a house bot");
  }
  std::vector named{seek.rules()};
  named.insert(named.end(), seek.also().begin(), seek.also().end());
  std::vector<Rules> all;
  for (const v1::Rules& one : named) {
    const auto asked = MatchRequest::checked(one, 0, settings);
    if (!asked) return asked.error();
    if (std::ranges::count(all, asked->rules.mode, &Rules::mode) > 0) {
      return make_error(
          v1::ERROR_CODE_BAD_RULES,
          "the seek names the mode " + std::string{traits_of(asked->rules.mode).name} + " twice");
    }
    all.push_back(asked->rules);
  }
  return all;
}

RequestError refusal_of_the_house(const Account& account, const Rules& rules) {
  if (!account.bot || !is_named(account.id)) {
    return make_error(v1::ERROR_CODE_NOT_ALLOWED,
                      "only a bot with a name can ask for a rated match against the house");
  }
  if (is_standard(rules)) return std::nullopt;
  return make_error(v1::ERROR_CODE_BAD_RULES,
                    "a rated match against the house needs the standard rules");
}

glicko::Skill skill_in(Mode mode, const Account& account, WallTime now) {
  const auto rating = account.ratings.find(mode);
  return rating == account.ratings.end() ? glicko::Skill{} : rating->second.skill_at(now);
}

// For a Seek of a request or of a status.
template <class Message>
void write_rules(const std::vector<Rules>& all, Message& seek) {
  for (const Rules& rules : all) {
    *(seek.has_rules() ? seek.add_also() : seek.mutable_rules()) = wire::to_wire(rules);
  }
}

}  // namespace

// Two players who were stood up one after the other are both free again within the ready timeout.
QueueOrganiser::QueueOrganiser(LobbyContext& lobby)
    : lobby_(lobby), matchmaker_(lobby.context.settings.ready_timeout + std::chrono::seconds{2}) {}

RequestError QueueOrganiser::serve(const Request& request) {
  const PlayerId id = request.player.id();
  const auto rules = rules_sought(request.message.seek(), lobby_.context.settings);
  if (!rules) return rules.error();
  const bool or_house = request.message.seek().or_house();
  if (or_house) {
    if (auto refusal = refusal_of_the_house(request.player.account, rules->front())) return refusal;
  }
  if (auto refusal = refusal_to_seek(request.player)) return refusal;

  lobby_.replace_waits(id, request.ticket);
  request.player.session->tell(say::waiting());
  const Seek& seek = seeks_[id] = {*rules, request.player.account.bot, or_house};
  if (or_house) house_due_.set(id, lobby_.now + wait_before_the_house);
  for (const Rules& one : seek.rules) lobby_.crowd.count_seeker(one, seek.bot, 1);
  lobby_.players.status_changed(id);
  on_availability(id);
  return std::nullopt;
}

void QueueOrganiser::cancel(const Cancellation& cancellation) {
  const PlayerId id = cancellation.player;
  if (cancellation.activity != v1::ACTIVITY_SEEK) return;
  cancellation.replaced ? end_seek(id) : walk_away(*lobby_.players.find(id));
}

void QueueOrganiser::on_departure(const OnlinePlayer& player) {
  walk_away(player);
  attendance_.erase(player.id());
}

void QueueOrganiser::on_availability(PlayerId player) {
  const auto seek = seeks_.find(player);
  if (seek == seeks_.end()) return;
  if (const Matchmaker::Pair* pair = calls_.of(player)) {
    if (!has_a_match(*pair)) open(calls_.take(player).value());
  } else if (!matchmaker_.has(player) && can_be_paired(player)) {
    seek->second.since = seek->second.since.value_or(lobby_.now);
    matchmaker_.add(seeker_for(*lobby_.players.find(player), seek->second), lobby_.now);
  }
}

void QueueOrganiser::on_planned(const Plan& plan) {
  for (const Seat seat : both_seats) {
    const auto last = attendance_.find(plan.seats[seat].id);
    if (last != attendance_.end()) last->second.stood_up = false;
  }
}

void QueueOrganiser::on_report(const Report& report) {
  const Plan& plan = report.plan;
  if (!report.opened || plan.house_level > 0 || plan.terms.no_show_forfeits()) return;
  for (const Seat seat : both_seats) {
    const PlayerId id = plan.seats[seat].id;
    const bool showed_up = !report.dodged[seat];
    if (lobby_.players.find(id) != nullptr) {
      attendance_[id] = {showed_up, showed_up && report.dodged[other(seat)]};
    }
    if (!showed_up) note_dodge(id, report.connections[seat].origin);
  }
}

void QueueOrganiser::wake() {
  while (const auto pair = calls_.take_overdue(lobby_.now)) send_back(*pair);
  while (const auto pair = matchmaker_.take(lobby_.now))
    has_a_match(*pair) ? call(*pair) : open(*pair);
  while (const auto player = house_due_.take_due(lobby_.now)) open_against_the_house(*player);
}

void QueueOrganiser::describe(PlayerId player, v1::Status& status) const {
  const auto seek = seeks_.find(player);
  if (seek == seeks_.end()) return;
  write_rules(seek->second.rules, *status.mutable_seek());
  status.mutable_seek()->set_called(engages(player));
}

// The next lobby may find a match against the house that this one has not announced yet.
void QueueOrganiser::list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const {
  const auto seek = seeks_.find(player);
  if (seek == seeks_.end()) return;
  v1::Seek& request = *list.emplace_back().mutable_seek();
  write_rules(seek->second.rules, request);
  if (lobby_.players.find(player)->has_status) request.set_meanwhile(true);
  if (seek->second.or_house) request.set_or_house(true);
}

void QueueOrganiser::count(Census& census) const {
  census.seekers += seeks_.size();
  census.other += calls_.size();
}

// The lobby lets a seek with `meanwhile` through, whatever its player is doing.
RequestError QueueOrganiser::refusal_to_seek(const OnlinePlayer& player) const {
  const LiveMatch* match = lobby_.matches.of(player.id());
  if (match == nullptr || !match->plan.is_meanwhile() || lobby_.is_engaged(player.id())) {
    if (auto refusal = lobby_.refusal_to_wait(player)) return refusal;
  }
  if (const Duration wait = dodges_.wait_left(player.id(), lobby_.now); wait > Duration{}) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
    return make_error(v1::ERROR_CODE_RATE_LIMITED,
                      "you left an opponent waiting before the start; you may seek again in " +
                          std::to_string(seconds) + " s",
                      wait);
  }
  return lobby_.matches.refusal_to_open(false);
}

void QueueOrganiser::end_seek(PlayerId player) {
  const auto ended = seeks_.extract(player);
  if (!ended) return;
  const Seek& seek = ended.mapped();
  for (const Rules& rules : seek.rules) lobby_.crowd.count_seeker(rules, seek.bot, -1);
  matchmaker_.remove(player, lobby_.now);
  house_due_.clear(player);
  lobby_.players.status_changed(player);
  if (const auto pair = calls_.take(player)) send_back(*pair);
}

// To leave a call is a dodge. Otherwise a script could end others' matches against the house for
// free, by seeking and cancelling.
void QueueOrganiser::walk_away(const OnlinePlayer& player) {
  if (const Matchmaker::Pair* pair = calls_.of(player.id())) {
    note_dodge(player.id(), player.session->origin());
    attendance_[pair->first == player.id() ? pair->second : pair->first].stood_up = true;
  }
  end_seek(player.id());
}

void QueueOrganiser::note_dodge(PlayerId player, const Origin& origin) {
  dodges_.note(player, lobby_.now);
  const std::string group = group_of(player, origin);
  if (!group.empty()) matchmaker_.note_dodge(group, lobby_.now);
}

// A match that is called off and has not ended has made one opponent wait in vain already.
bool QueueOrganiser::can_be_paired(PlayerId player) const {
  const LiveMatch* match = lobby_.matches.of(player);
  return lobby_.players.find(player)->caught_up && !lobby_.is_engaged(player) &&
         (match == nullptr || !match->called_off);
}

bool QueueOrganiser::has_a_match(const Matchmaker::Pair& pair) const {
  return lobby_.matches.of(pair.first) != nullptr || lobby_.matches.of(pair.second) != nullptr;
}

void QueueOrganiser::call(const Matchmaker::Pair& pair) {
  calls_.add(pair, lobby_.now);
  for (const PlayerId id : {pair.first, pair.second}) {
    lobby_.players.availability_changed(id);
    if (const LiveMatch* match = lobby_.matches.of(id)) {
      TILEBOUT_CHECK(match->plan.is_meanwhile());
      lobby_.matches.call_off(match->id, "the queue has found an opponent");
    }
  }
}

void QueueOrganiser::send_back(const Matchmaker::Pair& pair) {
  for (const PlayerId id : {pair.first, pair.second}) lobby_.players.availability_changed(id);
}

void QueueOrganiser::open(const Matchmaker::Pair& pair) {
  const auto entrant = [&](PlayerId id) {
    return entrant_of(lobby_.players.find(id)->account, v1::ACTIVITY_SEEK);
  };
  const bool rated = is_standard(pair.rules) && is_named(pair.first) && is_named(pair.second);
  lobby_.matches.open({lobby_.toss(entrant(pair.first), entrant(pair.second)), pair.rules, rated},
                      nullptr);
}

// If the bot or the house is busy, the bot stays in the queue for another such wait.
void QueueOrganiser::open_against_the_house(PlayerId player) {
  if (!matchmaker_.has(player) || !lobby_.is_free(player) || lobby_.matches.refusal_to_open(true)) {
    return house_due_.set(player, lobby_.now + wait_before_the_house);
  }
  const Account& account = lobby_.players.find(player)->account;
  const Rules rules = seeks_.at(player).rules.front();
  const std::uint32_t level = house_ratings::level_nearest_to(
      skill_in(rules.mode, account, lobby_.context.runtime.wall_time()).value, rules.mode);
  lobby_.matches.open(
      {.seats = lobby_.toss(entrant_of(account, v1::ACTIVITY_SEEK),
                            {PlayerId::house, house_ratings::describe(level, rules.mode)}),
       .rules = rules,
       .rated = true,
       .house_level = level},
      nullptr);
}

Seeker QueueOrganiser::seeker_for(const OnlinePlayer& player, const Seek& seek) const {
  const Account& account = player.account;
  Seeker seeker{.player = account.id, .since = seek.since.value(), .bot = account.bot};
  for (const Rules& rules : seek.rules) {
    seeker.wishes.push_back(
        {rules, skill_in(rules.mode, account, lobby_.context.runtime.wall_time())});
  }
  const auto found = attendance_.find(account.id);
  const Attendance last = found == attendance_.end() ? Attendance{} : found->second;
  seeker.stood_up = last.stood_up;
  seeker.dodged_at = dodges_.last_of(account.id);
  if (!last.showed_up && account.ratings.empty()) {
    seeker.group = group_of(account.id, player.session->origin());
  }
  return seeker;
}

// For Probation. Empty if the address is not known, or has no limits.
std::string QueueOrganiser::group_of(PlayerId player, const Origin& origin) const {
  if (origin.address.empty() || lobby_.context.limits.exempt(origin)) return {};
  return (is_guest(player) ? "guests at " : "names at ") + origin.address;
}

}  // namespace tilebout::server

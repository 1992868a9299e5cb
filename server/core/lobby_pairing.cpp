// The part of Lobby that finds opponents: the queue, the house, codes and rematches.

#include "proto/convert.hpp"
#include "server/core/lobby.hpp"

namespace tilebout::server {
namespace {

// With no time to try again, since that depends on when somebody else is done.
v1::Error unavailable(std::string why) {
  return make_error(v1::ERROR_CODE_UNAVAILABLE, std::move(why));
}

}  // namespace

Lobby::Refusal Lobby::seek(Member& member, const v1::Seek& seek) {
  const PlayerId id = member.account.id;
  const bool against_house = seek.house_bot_level() > 0;
  const auto rules = rules_for(seek.rules());
  if (!rules) return rules.error();
  if (const Duration wait = dodges_.wait_left(id, now_); wait > Duration{} && !against_house) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
    return make_error(v1::ERROR_CODE_RATE_LIMITED,
                      "you left an opponent waiting before the start; you may seek again in " +
                          std::to_string(seconds) + " s",
                      wait);
  }
  if (auto refusal = take_place(member, against_house)) return refusal;

  member.tell(say::waiting());
  if (against_house) {
    open_match({toss(id, PlayerId::house), *rules, false, seek.house_bot_level()});
    return std::nullopt;
  }
  Seeker seeker{id, *rules, member.account.bot};
  if (const auto rating = member.account.ratings.find(rules->mode);
      rating != member.account.ratings.end()) {
    seeker.skill = rating->second.skill_at(context_.runtime.wall_time());
  }
  seeker.stood_up = member.stood_up;
  seeker.dodged_at = dodges_.last_of(id);
  if (!member.showed_up && member.account.ratings.empty()) seeker.group = group_of(member);
  member.activity = doing::Seeking{};
  matchmaker_.add(seeker, now_);
  return std::nullopt;
}

Lobby::Refusal Lobby::challenge(Member& member, const v1::Challenge& challenge) {
  const auto rules = rules_for(challenge.rules());
  if (!rules) return rules.error();
  if (challenges_.size() >= Challenges::max_open) {
    context_.metrics.limit_hit(Limit::challenges);
    if (!make_room(absent_hosts_)) return unavailable("the server has too many open challenges");
  }
  if (auto refusal = take_place(member, false)) return refusal;

  std::string code;
  do {
    code = Challenges::code_from(context_.runtime.random_bytes(Challenges::code_length));
  } while (!challenges_.open(code, member.account.id, *rules));
  member.activity = doing::Hosting{code};
  unstored_hosts_.insert(member.account.id);
  member.tell(say::waiting(code));
  return std::nullopt;
}

Lobby::Refusal Lobby::join(Member& member, const v1::Join& join) {
  // Past the limit a right code is refused too, or the refusals would show which ones are wrong.
  const Origin& origin = member.origin;
  if (const auto wait = context_.limits.peek(origin, Allowance::wrong_code, now_);
      wait > Duration{}) {
    return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many wrong codes from your address", wait);
  }
  const std::string code = Challenges::tidy(join.code());
  Challenge* challenge = challenges_.find(code);
  if (challenge == nullptr) {
    context_.limits.spend(origin, Allowance::wrong_code, now_);
    return make_error(v1::ERROR_CODE_NOT_FOUND,
                      "no challenge has that code: it is mistyped, used or expired");
  }
  if (challenge->host == member.account.id) {
    return make_error(v1::ERROR_CODE_OWN_CHALLENGE, "that is your own code: give it to a friend");
  }
  if (challenge->joiners.size() >= Challenges::max_joiners) {
    return unavailable("too many players are already waiting for that challenge");
  }
  if (auto refusal = take_place(member, false)) return refusal;

  if (members_.at(challenge->host).session) {
    accept_challenge(code, member.account.id);
  } else {
    challenge->joiners.push_back(member.account.id);
    member.activity = doing::Joining{code};
    member.tell(say::waiting(code));
  }
  return std::nullopt;
}

Lobby::Refusal Lobby::rematch(Member& member) {
  if (!member.last) return make_error(v1::ERROR_CODE_NOT_FOUND, "you have no last opponent");
  const bool against_house = member.last->opponent() == PlayerId::house;
  const Member* opponent = last_opponent(member);
  if (!against_house && opponent == nullptr) {
    return make_error(v1::ERROR_CODE_NOT_FOUND, "your opponent has left");
  }
  const bool offered_already = member.is<doing::OfferingRematch>();
  if (auto refusal = take_place(member, against_house)) return refusal;

  if (against_house || opponent->is<doing::OfferingRematch>()) {
    Pairing pairing = member.last->pairing;
    std::swap(pairing.players.first, pairing.players.second);
    open_match(pairing);
    return std::nullopt;
  }
  member.activity = doing::OfferingRematch{};
  member.tell(say::waiting());
  if (!offered_already) opponent->tell(say::rematch_offered());
  return std::nullopt;
}

// The last step before a new activity: if there is room for one, the old one ends.
Lobby::Refusal Lobby::take_place(Member& member, bool against_house) {
  if (halted_) return unavailable("the server is stopping");
  if (context_.storage.failing()) return storage_down();
  if (against_house && house_matches_ >= context_.settings.max_house_matches) {
    context_.metrics.limit_hit(Limit::house_matches);
    if (!make_room(absent_from_the_house_)) return unavailable("all the house bots are busy");
  }
  set_free(member);
  member.session->leave();
  return std::nullopt;
}

Result<Rules, v1::Error> Lobby::rules_for(const v1::Rules& asked) const {
  const auto rules = wire::requested_rules(asked, context_.settings.move_interval);
  if (!rules) return make_error(v1::ERROR_CODE_BAD_RULES, rules.error().message);
  return *rules;
}

// Null unless that player is still here and has played nobody since.
Member* Lobby::last_opponent(const Member& member) {
  Member* opponent = member.last ? find(member.last->opponent()) : nullptr;
  const bool same = opponent != nullptr && opponent->last && opponent->last->id == member.last->id;
  return same ? opponent : nullptr;
}

void Lobby::greet_host(Member& host) {
  const std::string code = host.as<doing::Hosting>()->code;
  challenges_.host_returned(code);
  const std::vector<PlayerId>& joiners = challenges_.find(code)->joiners;
  if (joiners.empty() || halted_) {
    host.tell(say::waiting(code));
  } else {
    accept_challenge(code, joiners.front());
  }
}

Challenge Lobby::close_challenge(const std::string& code) {
  Challenge challenge = challenges_.close(code);
  unstored_hosts_.insert(challenge.host);
  return challenge;
}

void Lobby::accept_challenge(const std::string& code, PlayerId joiner) {
  Challenge challenge = close_challenge(code);
  std::erase(challenge.joiners, joiner);
  turn_away(challenge.joiners, "someone else took the challenge first");
  open_match({toss(challenge.host, joiner), challenge.rules});
}

void Lobby::pair_seekers() {
  while (const auto pair = matchmaker_.take(now_)) {
    const bool rated = is_standard(pair->rules) && is_named(pair->first) && is_named(pair->second);
    open_match({toss(pair->first, pair->second), pair->rules, rated});
  }
}

BySeat<PlayerId> Lobby::toss(PlayerId a, PlayerId b) {
  const bool heads = context_.runtime.random_bytes(1).front() % 2 == 0;
  return heads ? BySeat<PlayerId>{a, b} : BySeat<PlayerId>{b, a};
}

}  // namespace tilebout::server

// The part of Lobby that opens rooms, lets spectators in, and frees the players afterwards.

#include <spdlog/spdlog.h>

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/lobby.hpp"
#include "server/core/match_record.hpp"

namespace tilebout::server {
namespace {

constexpr std::size_t match_id_bytes = 8;

// A commit that reported failure may still have stored the opening. Then it must not stay live.
Write calling_off(stored::Opening opening, WallTime now) {
  const auto abort = [opening = std::move(opening), now](Store& store) {
    MatchRecord record{ledger::open_match(store, opening, now)};
    record.abandon({});
    StoredMatch match = record.stored();
    match.result = record.result();
    static_cast<void>(ledger::finish_match(store, std::move(match), now));
  };
  return {abort, [](bool /*always*/) {}};
}

// What a spectator gets of a match that has ended. Empty if there is no such match.
std::vector<v1::ServerMessage> last_view(Archive& archive, const std::string& id) {
  auto match = archive.match(id);
  if (!match || !match->result) return {};
  const MatchRecord record{std::move(*match)};
  return {say::snapshot(record.last_view()), say::match_ended(id, *record.stored().result)};
}

}  // namespace

void Lobby::open_match(const Pairing& pairing) {
  const std::string id = wire::to_hex(context_.runtime.random_bytes(match_id_bytes));
  stored::Opening opening;
  opening.set_seed(context_.runtime.random_bytes(seed_bytes));
  opening.set_house_level(pairing.house_level);
  v1::MatchInfo& info = *opening.mutable_info();
  info.set_id(id);
  *info.mutable_rules() = wire::to_wire(pairing.rules);
  info.set_rated(pairing.rated);
  info.set_seed_commitment(sha256(opening.seed()));
  info.set_rules_version(rules_version);

  for (const Seat seat : both_seats) {
    opening.add_players(static_cast<std::int64_t>(pairing.players[seat]));
    Member* member = find(pairing.players[seat]);
    *info.add_players() =
        member != nullptr ? describe(member->account) : wire::house_player(pairing.house_level);
    if (member != nullptr) member->activity = doing::Playing{id, seat};
  }
  // Only now that both are playing, or the first would withdraw the second's offer of a rematch.
  for (const Seat seat : both_seats) {
    if (Member* member = find(pairing.players[seat])) forget_last_match(*member);
  }
  if (pairing.house_level > 0) ++house_matches_;
  matches_[id] = {pairing};

  store_challenges();  // First, so that no code is used twice.
  const WallTime at = context_.runtime.wall_time();
  context_.storage.write(
      Patience::brief,
      [opening, at](Store& store) { return ledger::open_match(store, opening, at); },
      back_here([this, opening, at, ticket = in_hand_](std::optional<StoredMatch> match) {
        if (!match) context_.storage.submit(calling_off(opening, at));
        match_opened(opening.info().id(), std::move(match));
      }));
}

void Lobby::match_opened(const std::string& id, std::optional<StoredMatch> match) {
  if (halted_) return;  // If it was stored, it is there after the restart.
  if (!match) {
    const Pairing pairing = release_match(id);
    for (const Seat seat : both_seats) {
      if (Member* member = player_in(id, pairing.players[seat])) {
        member->tell(say::error(storage_down()));
        set_free(*member);
      }
    }
    return;
  }
  const v1::MatchInfo& info = match->opening.info();
  LiveMatch& live = matches_.at(id);
  spdlog::info("match {} opened: {}, {} against {}{}", id, traits_of(live.pairing.rules.mode).name,
               info.players(0).name(), info.players(1).name(), info.rated() ? ", rated" : "");
  live.pairing.rated = info.rated();
  live.room = rooms_.open(std::move(*match), Opened::by_pairing, self(), now_);

  for (const Seat seat : both_seats) {
    const Member* member = player_in(id, live.pairing.players[seat]);
    if (member == nullptr) continue;
    if (member->session) {
      member->session->enter(live.room, seat, nullptr);
    } else {
      live.room->post(to_room::Absent{seat});
    }
  }
}

void Lobby::on(const to_lobby::MatchOver& over) {
  const Pairing pairing = release_match(over.match_id);
  const Announcement ended = say::match_ended(over.match_id, over.settlement.result);
  for (const Seat seat : both_seats) {
    if (over.players[seat]) over.players[seat]->send(ended);
    Member* member = player_in(over.match_id, pairing.players[seat]);
    if (member == nullptr) continue;
    if (const auto& rating = over.settlement.ratings[seat]) {
      member->account.ratings[pairing.rules.mode] = *rating;
    }
    if (over.dodged[seat] && pairing.house_level == 0) dodges_.note(member->account.id, now_);
    member->last = {over.match_id, pairing, seat};
    set_free(*member);
  }
}

// Null for the house, and for a player who has since been found in a newer match.
Member* Lobby::player_in(const std::string& id, PlayerId player) {
  Member* member = find(player);
  const auto* playing = member != nullptr ? member->as<doing::Playing>() : nullptr;
  return playing != nullptr && playing->match_id == id ? member : nullptr;
}

Pairing Lobby::release_match(const std::string& id) {
  const Pairing pairing = matches_.at(id).pairing;
  matches_.erase(id);
  if (pairing.house_level > 0) --house_matches_;
  return pairing;
}

void Lobby::watch(Member& member, const std::string& id) {
  if (const auto live = matches_.find(id); live != matches_.end() && live->second.room) {
    set_free(member);
    member.session->enter(live->second.room, std::nullopt, in_hand_);
    return;
  }
  using View = std::optional<std::vector<v1::ServerMessage>>;
  auto show = [this, player = member.account.id, session = member.session,
               ticket = in_hand_](const View& view) {
    Member* viewer = find(player);
    if (viewer == nullptr || viewer->session != session) return;
    if (viewer->is<doing::Playing>()) return session->refuse(in_match_error());
    // A player who is back for a result asks for it again only on a new connection.
    if (!view) return session->refuse(closing(storage_down()));
    if (view->empty()) {
      return session->refuse(make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such match"));
    }
    set_free(*viewer);
    session->leave();
    for (const v1::ServerMessage& message : *view) session->tell(message);
  };
  context_.storage.read([id](Archive& archive) { return last_view(archive, id); },
                        back_here(std::move(show)));
}

}  // namespace tilebout::server

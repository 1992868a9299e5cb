// The part of Lobby that opens rooms, lets spectators in, and frees the players afterwards.

#include <spdlog/spdlog.h>

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/damage.hpp"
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

// What a spectator gets of a match that has ended, or why there is nothing.
std::vector<v1::ServerMessage> last_view(Archive& archive, FinishedGames& games,
                                         const std::string& id) {
  const auto match = archive.match(id);
  if (!match || !match->result)
    return {say::error(v1::ERROR_CODE_NOT_FOUND, "there is no such match")};
  try {
    return {say::snapshot(games.of(*match, archive)->last_view(*match)),
            say::match_ended(id, *match->result)};
  } catch (const DamagedMatch& damage) {
    return {say::error(damaged_match_error(damage))};
  }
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
    if (member == nullptr) continue;
    member->activity = doing::Playing{id, seat};
    member->stood_up = false;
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
    if (pairing.house_level == 0) note_attendance(*member, seat, over.dodged);
    member->last = {over.match_id, pairing, seat};
    set_free(*member);
  }
}

void Lobby::note_attendance(Member& member, Seat seat, const BySeat<bool>& dodged) {
  member.showed_up = !dodged[seat];
  member.stood_up = member.showed_up && dodged[other(seat)];
  if (member.showed_up) return;
  dodges_.note(member.account.id, now_);
  if (const std::string group = group_of(member); !group.empty()) {
    matchmaker_.note_dodge(group, now_);
  }
}

// For Probation. Empty if the address is not known, or has no limits.
std::string Lobby::group_of(const Member& member) const {
  if (member.origin.address.empty() || context_.limits.exempt(member.origin)) return {};
  return (is_guest(member.account.id) ? "guests at " : "names at ") + member.origin.address;
}

// Null for the house, and for a player who has since been found in a newer match.
Member* Lobby::player_in(const std::string& id, PlayerId player) {
  Member* member = find(player);
  const auto* playing = member != nullptr ? member->as<doing::Playing>() : nullptr;
  return playing != nullptr && playing->match_id == id ? member : nullptr;
}

Pairing Lobby::release_match(const std::string& id) {
  const LiveMatch match = std::move(matches_.extract(id).mapped());
  if (match.pairing.house_level > 0 && !match.called_off) --house_matches_;
  return match.pairing;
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
    if (view->front().has_error()) return session->refuse(view->front().error());
    set_free(*viewer);
    session->leave();
    for (const v1::ServerMessage& message : *view) session->tell(message);
  };
  context_.storage.read(
      Asker::for_game(member.origin.address, member.connection),
      [&games = context_.finished_games, id](Archive& archive) {
        return last_view(archive, games, id);
      },
      back_here(std::move(show)));
}

}  // namespace tilebout::server

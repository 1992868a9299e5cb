#include "server/core/organisers/tournament/tournament_organiser.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/core/base/codes.hpp"
#include "server/core/organisers/tournament/damage.hpp"
#include "server/core/organisers/tournament/settings.hpp"
#include "server/core/organisers/tournament/views.hpp"
#include "server/core/storage/runs/run_transactions.hpp"

namespace tilebout::server {
namespace {

using tournament::LivePairing;
using tournament::LiveTournament;

const std::string& tournament_named_in(const v1::ClientMessage& request) {
  if (request.has_manage_tournament()) return request.manage_tournament().tournament_id();
  if (request.has_enter_tournament()) return request.enter_tournament().tournament_id();
  if (request.has_leave_tournament()) return request.leave_tournament().tournament_id();
  return request.follow_tournament().tournament_id();
}

// Nothing if there is no such tournament.
std::optional<v1::Tournament> stored_view(StoreReader& reader, const std::string& id,
                                          WallTime now) {
  const auto found = reader.tournament(id);
  if (!found || tournament::damage_in(*found)) return std::nullopt;
  return view_of(*found, tournament::Standings::of(*found), tournament::rows_for_a_follower, now);
}

}  // namespace

void TournamentOrganiser::restore(const transactions::SavedLobby& saved) {
  // If a write fails, the next lobby tries again.
  const auto write_once = [this](std::function<void(Store&)> work) {
    lobby_.context.storage.submit(Write{std::move(work), [](bool /*either way*/) {}});
  };
  tournament::Pairings::Events events;
  for (const StoredEvent& event : saved.events) {
    if (event.kind == tournament::pairing_kind) events[event.id] = event;
  }
  for (const StoredTournament& one : saved.tournaments) {
    if (const auto damage = tournament::damage_in(one)) {
      spdlog::error("tournament {} is cancelled: {}", one.id, *damage);
      write_once([change = TournamentChange{one.number, v1::TOURNAMENT_STATE_CANCELLED, one.row}](
                     Store& store) {
        store.save_tournament(change);
        run_transactions::end_time_attack(store.runs(), change.number);
      });
      continue;
    }
    lobby_.revocations.cover(one.host.id,
                             0);  // An order may have been read before this was loaded.
    directory_.add(one).pairings().restore(events);
  }
  // What is left belongs to tournaments that were cancelled, and that no lobby has cleared up.
  for (const StoredMatch& match : saved.matches) {
    const LiveMatch* live = lobby_.matches.find(match.id());
    if (live == nullptr || !live->plan.tournament) continue;
    if (wake_pairing(live->plan.seats.first.id, live->plan.terms) == nullptr) {
      lobby_.matches.call_off(live->id, "its tournament is cancelled");
    }
  }
  for (const auto& [id, event] : events) {
    write_once([id = id](Store& store) {
      store.close_event(id, series_verdict(v1::SERIES_END_CALLED_OFF));
    });
  }
}

bool TournamentOrganiser::handles(const v1::ClientMessage& request) const {
  return request.has_create_tournament() || request.has_manage_tournament() ||
         request.has_enter_tournament() || request.has_leave_tournament() ||
         request.has_follow_tournament();
}

RequestError TournamentOrganiser::serve(const Request& request) {
  const v1::ClientMessage& message = request.message;
  if (message.has_create_tournament()) return creation_.serve(request);
  const auto action = message.manage_tournament().action();
  if (message.has_manage_tournament() && (action == v1::ManageTournament::ACTION_UNSPECIFIED ||
                                          !v1::ManageTournament::Action_IsValid(action))) {
    return make_error(v1::ERROR_CODE_BAD_MESSAGE, "managing a tournament needs an action");
  }
  if (message.has_follow_tournament() && tournament_named_in(message).empty()) {
    directory_.unfollow(request.player.id());
    return std::nullopt;
  }
  const std::string id = codes::tidy(tournament_named_in(message));
  if (LiveTournament* live = directory_.find(id)) return serve_in(*live, request);
  serve_from_storage(id, request);
  return std::nullopt;
}

void TournamentOrganiser::cancel(const Cancellation& cancellation) {
  if (cancellation.activity != v1::ACTIVITY_SERIES) return;
  // A client with no status cancels everything at once, and knows nothing of the tournament.
  const OnlinePlayer* online = lobby_.players.find(cancellation.player);
  if (online == nullptr || !online->has_status) return;
  for (LiveTournament* live : directory_.entered_by(cancellation.player)) {
    live->concede_series(cancellation);
  }
}

void TournamentOrganiser::on_revocation(const Revocation& revocation) {
  if (revocation.player_is == Revocation::Now::welcome && revocation.tournament.empty()) return;
  for (LiveTournament* live : directory_.all()) live->obey(revocation);
}

void TournamentOrganiser::on_renaming(const Renaming& renaming) {
  for (LiveTournament* live : directory_.all()) live->rename(renaming.player, renaming.to);
}

void TournamentOrganiser::on_availability(PlayerId player) {
  for (LiveTournament* live : directory_.entered_by(player)) live->on_availability(player);
}

void TournamentOrganiser::on_planned(const Plan& plan) {
  for (const Seat seat : both_seats) {
    const PlayerId player = plan.seats[seat].id;
    for (LiveTournament* live : directory_.entered_by(player)) live->forget_series(player);
  }
}

void TournamentOrganiser::on_opened(const StoredMatch& match) {
  LivePairing* pairing = wake_pairing(match.player(Seat::first), match.opening.terms());
  if (pairing != nullptr) pairing->on_opened(match);
}

void TournamentOrganiser::on_report(const Report& report) {
  LivePairing* pairing = wake_pairing(report.plan.seats.first.id, report.plan.terms);
  if (pairing != nullptr) pairing->on_report(report);
}

bool TournamentOrganiser::engages(PlayerId player) const {
  return std::ranges::any_of(directory_.entered_by(player), [&](LiveTournament* live) {
    const LivePairing* pairing = live->pairing_of(player);
    return pairing != nullptr && pairing->engages();
  });
}

void TournamentOrganiser::describe(PlayerId player, v1::Status& status) const {
  const OnlinePlayer* online = lobby_.players.find(player);
  const PlayerId principal = online != nullptr ? online->account.principal() : player;
  for (const LiveTournament* live : directory_.entered_by(principal))
    live->describe(principal, status);
  if (principal != player) status.clear_series();
  for (const LiveTournament* live : directory_.hosted_by(principal)) {
    if (live->stored().is_over()) continue;
    v1::Status::Hosted& hosted = *status.add_hosted();
    hosted.set_tournament_id(live->stored().id);
    hosted.set_title(live->stored().settings().title());
    hosted.set_state(live->stored().state);
  }
}

void TournamentOrganiser::list_standing(PlayerId player,
                                        std::vector<v1::ClientMessage>& list) const {
  const std::string* followed = directory_.followed_by(player);
  if (followed != nullptr)
    list.emplace_back().mutable_follow_tournament()->set_tournament_id(*followed);
}

RequestError TournamentOrganiser::serve_in(LiveTournament& tournament, const Request& request) {
  const PlayerId player = request.player.id();
  const std::string& id = tournament.draft().id;
  if (request.message.has_follow_tournament()) {
    directory_.follow(player, tournament);
    return std::nullopt;
  }
  if (lobby_.halted) return unavailable("the server is stopping");
  if (lobby_.context.storage.failing()) return storage_down();
  if (request.message.has_manage_tournament()) return tournament.manage(request);
  if (request.message.has_leave_tournament()) {
    tournament.leave(request);
    return std::nullopt;
  }
  RequestError refusal = make_room_for_an_entry(player, id);
  if (!refusal) refusal = tournament.enter(request);
  if (!refusal) directory_.note_entry(player, id);
  return refusal;
}

// The lobby has every tournament that is not over, but one may be created during the read.
void TournamentOrganiser::serve_from_storage(const std::string& id, const Request& request) {
  using Found = std::optional<std::optional<v1::Tournament>>;
  const auto on_read = [this, id](const Request& same, const Found& found) -> RequestError {
    if (LiveTournament* live = directory_.find(id)) return serve_in(*live, same);
    if (!found) return storage_down();
    if (!*found || (*found)->state() < v1::TOURNAMENT_STATE_FINISHED) {
      return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such tournament");
    }
    if (same.message.has_leave_tournament()) return std::nullopt;
    if (!same.message.has_follow_tournament()) {
      return not_allowed(tournament::why_over((*found)->state()));
    }
    directory_.unfollow(same.player.id());
    same.player.session->tell(say::tournament(**found));
    return std::nullopt;
  };
  lobby_.context.storage.read(
      Requester::for_list(request.player.session->origin().address, request.player.connection),
      [id, now = lobby_.context.runtime.wall_time()](StoreReader& reader) {
        return stored_view(reader, id, now);
      },
      lobby_.resume_request(request, on_read));
}

// An entry with nothing more to play gives way, so that a status stays short.
RequestError TournamentOrganiser::make_room_for_an_entry(PlayerId player, const std::string& id) {
  const std::vector<LiveTournament*> entered = directory_.entered_by(player);
  const auto is_this = [&](const LiveTournament* live) { return live->draft().id == id; };
  if (entered.size() < tournament::limits::entered_at_once ||
      std::ranges::any_of(entered, is_this)) {
    return std::nullopt;
  }
  const auto spent = std::ranges::find_if(
      entered, [&](LiveTournament* live) { return live->has_nothing_for(player); });
  if (spent == entered.end()) {
    return not_allowed(fmt::format("a player is in at most {} tournaments at a time",
                                   tournament::limits::entered_at_once));
  }
  directory_.forget_entry(player, (*spent)->draft().id);
  lobby_.players.status_changed(player);
  return std::nullopt;
}

LivePairing* TournamentOrganiser::wake_pairing(PlayerId player, const stored::Terms& terms) {
  for (LiveTournament* live : directory_.entered_by(player)) {
    LivePairing* pairing = live->pairing_of(player);
    if (pairing == nullptr || pairing->event_id() != terms.place().event()) continue;
    live->wake_for(player);
    return pairing;
  }
  return nullptr;
}

}  // namespace tilebout::server

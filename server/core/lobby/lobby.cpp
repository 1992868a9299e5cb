#include "server/core/lobby/lobby.hpp"

#include <spdlog/spdlog.h>

#include "server/core/base/request_traits.hpp"
#include "server/core/lobby/watching.hpp"

namespace tilebout::server {
namespace {

std::vector<v1::Activity> activities_in(const v1::Cancel& cancel, bool has_status) {
  if (cancel.only() != v1::ACTIVITY_UNSPECIFIED) return {cancel.only()};
  std::vector all{v1::ACTIVITY_SEEK,          v1::ACTIVITY_CHALLENGE, v1::ACTIVITY_INVITATION,
                  v1::ACTIVITY_REMATCH_OFFER, v1::ACTIVITY_WATCH,     v1::ACTIVITY_FOLLOW};
  if (!has_status) all.push_back(v1::ACTIVITY_SERIES);
  return all;
}

}  // namespace

Lobby::Lobby(const Context& context, Rooms& rooms, MakeOrganisers make_organisers)
    : rooms_(rooms), lobby_(context, rooms) {
  lobby_.organisers = make_organisers(lobby_);
}

void Lobby::receive(LobbyMessage&& message, Instant now) {
  catch_up(now);
  std::visit([&](auto& what) { this->on(what); }, message);
  wake(now);
}

void Lobby::wake(Instant now) {
  catch_up(now);
  if (!lobby_.halted) {
    lobby_.revocations.wake([this](const Revocations::Orders& orders) { obey(orders); });
    shut_outs_.wake();
    // Opening a match changes its players' availability, so this goes round until nothing does.
    std::set<PlayerId> changed = lobby_.players.take_changed_availabilities();
    do {
      for (const PlayerId id : changed) lobby_.notify(&Organiser::on_availability, id);
      lobby_.notify(&Organiser::wake);
      changed = lobby_.players.take_changed_availabilities();
    } while (!changed.empty());
    lobby_.crowd.wake();
  }
  // A status waits while it would tell of something that is not stored yet.
  for (const PlayerId id : lobby_.players.take_changed_statuses()) {
    OnlinePlayer* player = lobby_.players.find(id);
    const LiveMatch* match = lobby_.matches.of(id);
    const bool opening = match != nullptr && !match->room;
    if (player != nullptr && !player->being_served && !opening) publish(*player);
  }
  const Census held = census();
  lobby_.context.metrics.lobby_changed(held.matches, held.seekers);
}

std::optional<Instant> Lobby::next_wake() const {
  if (lobby_.halted) return std::nullopt;
  std::optional<Instant> next = sooner(lobby_.revocations.next_wake(), lobby_.crowd.next_wake());
  for (const auto& organiser : lobby_.organisers) next = sooner(next, organiser->next_wake());
  return next;
}

v1::Status Lobby::status_of(PlayerId player) const {
  v1::Status status;
  if (const OnlinePlayer* online = lobby_.players.find(player))
    status.set_answered(online->answered);
  if (const LiveMatch* match = lobby_.matches.of(player)) status.set_match_id(match->id);
  for (const auto& organiser : lobby_.organisers) organiser->describe(player, status);
  former_names_.replace_in(status);
  return status;
}

Census Lobby::census() const {
  Census census{.players = lobby_.players.size(), .matches = lobby_.matches.size()};
  for (const auto& organiser : lobby_.organisers) organiser->count(census);
  return census;
}

void Lobby::catch_up(Instant now) {
  lobby_.now = now;
  lobby_.mailbox = self();
  if (lobby_.context.storage.failing() || lobby_.revocations.overdue() || !rooms_.all_in_touch()) {
    lobby_.reachable_since = now;
  }
}

void Lobby::on(const to_lobby::Resume& saved) {
  for (const StoredMatch& match : saved.matches) lobby_.matches.restore(match);
  lobby_.notify(&Organiser::restore, saved);
}

void Lobby::on(to_lobby::Arrival& arrival) {
  if (auto refusal = shut_outs_.refusal_of(arrival.account, arrival.session->origin())) {
    return arrival.session->refuse(std::move(*refusal));
  }
  const PlayerId id = arrival.account.id;
  lobby_.revocations.cover(arrival.account.principal(), arrival.account.last_revocation);
  const std::optional<OnlinePlayer> replaced =
      lobby_.players.add({.account = std::move(arrival.account),
                          .session = arrival.session,
                          .connection = std::make_shared<int>(),
                          .rules_version = arrival.rules_version,
                          .has_status = arrival.wants_status,
                          .caught_up = !arrival.wants_status});
  OnlinePlayer& player = *lobby_.players.find(id);

  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  *welcome.mutable_player() = describe(player.account);
  welcome.set_token(std::move(arrival.token));
  const Settings& settings = lobby_.context.settings;
  welcome.set_server_version(settings.version);
  if (!settings.server_name.empty()) welcome.set_server_name(settings.server_name);
  if (!settings.notice.empty()) welcome.set_notice(settings.notice);
  if (const LiveMatch* match = lobby_.matches.of(id)) welcome.set_match_id(match->id);
  if (player.has_status) welcome.set_status_follows(true);
  player.session->tell(std::move(message));

  lobby_.notify(&Organiser::on_arrival, player);
  publish(player);
  lobby_.matches.on_arrival(player, arrival.ticket);
  // Last, so that the opponent never sees the seat empty.
  if (replaced) {
    replaced->session->leave();
    replaced->session->refuse(replaced_error());
  }
}

void Lobby::on(const to_lobby::Departure& departure) {
  const bool is_newest = lobby_.players.find(departure.player, departure.session) != nullptr;
  if (is_newest) disconnect(departure.player);
}

void Lobby::on(const to_lobby::Request& request) {
  OnlinePlayer* player = lobby_.players.find(request.player, request.session);
  if (player == nullptr) return;
  player->being_served = player->has_status && request.message.has_request_id();
  const Ticket ticket = player->being_served ? answer_when_done(request) : request.ticket;
  if (RequestError error = serve({*player, request.message, ticket})) {
    request.session->refuse(answering(request.message, std::move(*error)));
  }
}

void Lobby::on(const Halt& halt) {
  lobby_.halted = true;
  lobby_.matches.halt(halt);
}

// The request's own ticket is kept until the status that answers it has been sent.
Ticket Lobby::answer_when_done(const to_lobby::Request& request) {
  const auto answer = lobby_.on_strand([this, request](const void* /*nothing*/) {
    OnlinePlayer* player = lobby_.players.find(request.player, request.session);
    if (player == nullptr) return;
    player->being_served = false;
    player->answered = request.message.request_id();
    player->being_answered = request.ticket;
    lobby_.players.status_changed(request.player);
  });
  return {static_cast<const void*>(nullptr), answer};
}

RequestError Lobby::serve(const Request& request) {
  using enum RequestTraits::Allowed;
  OnlinePlayer& player = request.player;
  const v1::ClientMessage& message = request.message;
  const RequestTraits traits = traits_of(message, player.has_status);
  if (traits.needs_status && !player.has_status) return needs_status_error();
  if (traits.allowed == outside_a_match && lobby_.matches.of(player.id()) != nullptr) {
    return in_match_error();
  }
  if (traits.allowed == when_free) {
    if (auto refusal = lobby_.refusal_to_wait(player)) return refusal;
  }

  for (const auto& organiser : lobby_.organisers) {
    if (organiser->handles(message)) return organiser->serve(request);
  }
  if (message.has_watch()) {
    watch(lobby_, request);
  } else if (message.has_cancel()) {
    cancel(request);
  } else if (message.has_caught_up()) {
    player.caught_up = true;
    lobby_.players.availability_changed(player.id());
  } else {
    return unknown_request_error();
  }
  return std::nullopt;
}

void Lobby::cancel(const Request& request) {
  const OnlinePlayer& player = request.player;
  const LiveMatch* match = lobby_.matches.of(player.id());
  for (const v1::Activity activity : activities_in(request.message.cancel(), player.has_status)) {
    const Cancellation what{player.id(), activity, request.ticket,
                            request.message.cancel().subject()};
    lobby_.notify(&Organiser::cancel, what);
    if (match == nullptr) {
      if (activity == v1::ACTIVITY_WATCH) player.session->leave();
      continue;
    }
    const Plan& plan = match->plan;
    const bool came_of_it = plan.seats[plan.seat_of(player.id()).value()].came_by == activity;
    if (came_of_it && what.covers(plan.terms.code().text())) {
      lobby_.matches.withdraw(player.id(), false);
    }
  }
  player.session->tell(say::cancelled());
}

void Lobby::disconnect(PlayerId id) {
  const OnlinePlayer player = lobby_.players.remove(id);
  lobby_.notify(&Organiser::on_departure, player);
  lobby_.matches.on_departure(player);
}

void Lobby::obey(const Revocations::Orders& orders) {
  for (const Revocation& order : orders.revocations) {
    if (order.renaming) {
      rename(*order.renaming);
    } else if (!order.changes_shut_outs) {
      revoke(order);
    }
  }
  if (orders.shut_outs) shut_out(*orders.shut_outs);
}

void Lobby::revoke(const Revocation& revocation) {
  for (const PlayerId id : lobby_.players.connections_of(revocation.player)) {
    if (revocation.number <= lobby_.players.find(id)->account.last_revocation) continue;
    expel(id, revocation.banned
                  ? banned_error()
                  : closing(make_error(v1::ERROR_CODE_BAD_TOKEN, "this token is now void")));
  }
  lobby_.notify(&Organiser::on_revocation, revocation);
}

void Lobby::rename(const Renaming& renaming) {
  for (const PlayerId id : lobby_.players.connections_of(renaming.player)) {
    lobby_.players.find(id)->account.name = renaming.to;
  }
  lobby_.matches.rename(renaming.player, renaming.to);
  lobby_.notify(&Organiser::on_renaming, renaming);
  if (!former_names_.add(renaming)) return;
  for (const PlayerId id : lobby_.players.ids()) lobby_.players.status_changed(id);
}

void Lobby::shut_out(const std::vector<ShutOut>& all) {
  shut_outs_.replace_with(all);
  for (const PlayerId id : lobby_.players.ids()) {
    const OnlinePlayer& player = *lobby_.players.find(id);
    if (const auto refusal = shut_outs_.refusal_of(player.account, player.session->origin())) {
      shut_outs_.extend_to_address_of(player);
      expel(id, *refusal);
    }
  }
}

void Lobby::expel(PlayerId id, const v1::Error& farewell) {
  const OnlinePlayer& player = *lobby_.players.find(id);
  spdlog::info("player {} is disconnected: {}", player.account.name, farewell.message());
  player.session->leave();
  player.session->refuse(farewell);
  disconnect(id);
}

void Lobby::publish(OnlinePlayer& player) const {
  const Ticket answered = std::move(player.being_answered);
  std::vector<v1::ClientMessage> standing;
  for (const auto& organiser : lobby_.organisers) organiser->list_standing(player.id(), standing);
  player.session->keep_standing(standing);
  if (!player.has_status) return;
  v1::Status status = status_of(player.id());
  const std::string serialized = status.SerializeAsString();
  if (std::exchange(player.last_status, serialized) != serialized) {
    player.session->tell(say::status(std::move(status)));
  }
}

}  // namespace tilebout::server

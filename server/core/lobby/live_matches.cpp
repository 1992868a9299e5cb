#include "server/core/lobby/live_matches.hpp"

#include <spdlog/spdlog.h>

#include "engine/modes/definition.hpp"
#include "proto/text.hpp"
#include "server/core/lobby/lobby_context.hpp"
#include "server/core/storage/damage.hpp"

namespace tilebout::server {
namespace {

constexpr std::size_t match_id_bytes = 8;

LastConnection connection_of(const OnlinePlayer& player) {
  return {player.session->origin(), player.has_status};
}

}  // namespace

RequestError LiveMatches::refusal_to_open(bool against_house) {
  const Context& context = lobby_.context;
  if (lobby_.halted) return unavailable("the server is stopping");
  if (context.storage.failing()) return storage_down();
  if (against_house && house_matches_ >= context.settings.max_house_matches) {
    context.metrics.limit_hit(Limit::house_matches);
    if (!deserted_.make_room_for_the_house()) return unavailable("all the house bots are busy");
  }
  return std::nullopt;
}

void LiveMatches::open(Plan plan, Ticket ticket) {
  Runtime& runtime = lobby_.context.runtime;
  const std::string id = wire::to_hex(runtime.random_bytes(match_id_bytes));
  plan.rules = rules_between(plan.seats.first.id, plan.seats.second.id, plan.rules);
  const stored::Opening opening = opening_of(plan, id, runtime.random_bytes(seed_bytes));
  for (const Seat seat : both_seats) {
    TILEBOUT_CHECK(of(plan.seats[seat].id) == nullptr);
    lobby_.replace_waits(plan.seats[seat].id, ticket,
                         plan.is_meanwhile() ? v1::ACTIVITY_SEEK : v1::ACTIVITY_UNSPECIFIED);
  }
  lobby_.notify(&Organiser::on_planned, add(id, std::move(plan)).plan);

  const WallTime at = runtime.wall_time();
  lobby_.context.storage.write(
      Patience::brief,
      [opening, at](Store& store) { return transactions::open_match(store, opening, at); },
      lobby_.on_strand([this, opening, at, ticket](const std::optional<StoredMatch>& match) {
        match ? on_stored(*match) : on_not_stored(opening, at);
      }));
}

Rules LiveMatches::rules_between(PlayerId one, PlayerId another, Rules rules) const {
  std::uint32_t version = newest_rules_version;
  for (const PlayerId id : {one, another}) {
    if (id == PlayerId::house) continue;
    const OnlinePlayer* player = lobby_.players.find(id);
    version = std::min(version, player != nullptr ? player->rules_version : rules.version);
  }
  while (version > rules_version &&
         definition_of(rules.mode, version).first_release > rooms_.oldest_release()) {
    --version;
  }
  const Rules& standard = traits_of(rules.mode, version).standard;
  rules.version = standard.version;
  rules.move_interval = lobby_.context.settings.move_interval.value_or(standard.move_interval);
  return rules;
}

void LiveMatches::restore(const StoredMatch& match) {
  const std::optional<std::string> damage =
      match.result ? "it is listed as live, and has a result" : damage_in(match);
  if (!damage) {
    add(match.id(), plan_in(match.opening)).room =
        rooms_.open(match, Opened::by_restart, lobby_.mailbox, lobby_.now);
    return;
  }
  // If this fails, the next lobby tries again.
  spdlog::error("match {} (number {}) is set aside: {}", match.id(), match.number, *damage);
  lobby_.context.storage.submit(
      Write{[number = match.number](Store& store) { transactions::set_aside(store, number); },
            [](bool /*either way*/) {}});
}

// A match that was taken up is reported later, even if it has ended meanwhile. One that was not,
// and that has no result, is being set aside.
void LiveMatches::reconcile(StoredEvent& event) const {
  for (auto& [place, match] : event.matches) {
    if (find(match.id()) != nullptr) {
      match.result.reset();
    } else if (!match.result) {
      match.result = set_aside_result();
    }
  }
}

void LiveMatches::finish(const to_lobby::MatchOver& over) {
  const Plan& plan = matches_.at(over.match_id).plan;
  const Announcement ended = say::match_ended(over.match_id, over.settlement.result);
  for (const Seat seat : both_seats) {
    if (const auto& viewer = over.players[seat]) viewer->send(ended);
    OnlinePlayer* player = lobby_.players.find(plan.seats[seat].id);
    const auto& rating = over.settlement.ratings[seat];
    if (player != nullptr && rating) player->account.ratings[plan.rules.mode] = *rating;
  }
  remove(over.match_id, {.result = over.settlement.result, .dodged = over.dodged});
}

void LiveMatches::on_arrival(const OnlinePlayer& player, Ticket ticket) {
  const auto found = by_player_.find(player.id());
  if (found == by_player_.end()) return;
  LiveMatch& match = *found->second;
  const Seat seat = match.plan.seat_of(player.id()).value();
  match.connections[seat] = connection_of(player);
  deserted_.forget(player.id());
  if (match.room) player.session->enter(match.room, seat, std::move(ticket));
}

void LiveMatches::on_departure(const OnlinePlayer& player) {
  const LiveMatch* match = of(player.id());
  if (match != nullptr)
    deserted_.note_departure(player.id(), player.session->origin(), match->plan);
}

void LiveMatches::withdraw(PlayerId player, bool even_in_play) {
  LiveMatch& match = *by_player_.at(player);
  const to_room::Withdraw order{match.plan.seat_of(player).value(), even_in_play};
  if (match.room) return match.room->post(order);
  if (!match.early_withdrawal) match.early_withdrawal = order;
}

void LiveMatches::rename(PlayerId player, const std::string& name) {
  const auto found = by_player_.find(player);
  if (found == by_player_.end()) return;
  LiveMatch& match = *found->second;
  const Seat seat = match.plan.seat_of(player).value();
  match.plan.seats[seat].shown.set_name(name);
  if (match.room) return match.room->post(to_room::Rename{seat, name});
  match.renamed_early[seat] = true;
}

void LiveMatches::call_off(const std::string& id, std::string_view why) {
  LiveMatch& match = matches_.at(id);
  if (std::exchange(match.called_off, true)) return;
  spdlog::info("match {} is called off: {}", match.id, why);
  if (match.room) match.room->post(to_room::CallOff{});
  if (match.plan.house_level > 0) --house_matches_;
  for (const Seat seat : both_seats) deserted_.forget(match.plan.seats[seat].id);
}

void LiveMatches::halt(const Halt& halt) const {
  for (const auto& [id, match] : matches_) {
    if (match.room) match.room->post(halt);
  }
}

const LiveMatch* LiveMatches::of(PlayerId player) const {
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? nullptr : found->second;
}

const LiveMatch* LiveMatches::find(const std::string& id) const {
  const auto found = matches_.find(id);
  return found == matches_.end() ? nullptr : &found->second;
}

// If damaged rows give a player two matches, the newer one is theirs.
LiveMatch& LiveMatches::add(const std::string& id, Plan plan) {
  LiveMatch& match = matches_[id] = {id, std::move(plan)};
  if (match.plan.house_level > 0) ++house_matches_;
  lobby_.crowd.count_players(match.plan, 1);
  for (const Seat seat : both_seats) {
    const PlayerId player = match.plan.seats[seat].id;
    if (player == PlayerId::house) continue;
    by_player_[player] = &match;
    lobby_.players.availability_changed(player);
    const OnlinePlayer* online = lobby_.players.find(player);
    if (online != nullptr) match.connections[seat] = connection_of(*online);
  }
  return match;
}

void LiveMatches::on_stored(const StoredMatch& match) {
  if (lobby_.halted) return;  // It is there after the restart.
  const v1::MatchInfo& info = match.opening.info();
  LiveMatch& live = matches_.at(match.id());
  spdlog::info("match {} opened: {}, {} against {}{}", live.id,
               traits_of(live.plan.rules.mode).name, info.players(0).name(), info.players(1).name(),
               info.rated() ? ", rated" : "");
  live.plan.rated = info.rated();
  live.room = rooms_.open(match, Opened::by_pairing, lobby_.mailbox, lobby_.now);
  for (const Seat seat : both_seats) {
    const PlayerId id = match.player(seat);
    if (live.renamed_early[seat]) rename(id, std::string{live.plan.seats[seat].shown.name()});
    if (const OnlinePlayer* player = lobby_.players.find(id)) {
      player->session->enter(live.room, seat, nullptr);
      lobby_.players.status_changed(id);
    } else if (id != PlayerId::house) {
      live.room->post(to_room::Absent{seat});
    }
  }
  if (live.early_withdrawal) live.room->post(*live.early_withdrawal);
  if (live.called_off) live.room->post(to_room::CallOff{});
  lobby_.notify(&Organiser::on_opened, match);
}

void LiveMatches::on_not_stored(const stored::Opening& opening, WallTime at) {
  lobby_.context.storage.submit(
      Write{[opening, at](Store& store) { transactions::take_back_match(store, opening, at); },
            [](bool /*either way*/) {}});
  if (lobby_.halted) return;
  for (const std::int64_t player : opening.players()) {
    lobby_.players.tell(PlayerId{player}, say::error(storage_down()));
  }
  Report report{.opened = false};
  report.result.set_reason(v1::END_REASON_ABORTED);
  report.result.mutable_no_start();
  remove(opening.info().id(), std::move(report));
}

void LiveMatches::remove(const std::string& id, Report report) {
  auto entry = matches_.extract(id);
  LiveMatch& match = entry.mapped();
  if (match.plan.house_level > 0 && !match.called_off) --house_matches_;
  lobby_.crowd.count_players(match.plan, -1);
  for (const Seat seat : both_seats) {
    const PlayerId player = match.plan.seats[seat].id;
    if (of(player) != &match) continue;
    by_player_.erase(player);
    deserted_.forget(player);
    lobby_.players.availability_changed(player);
  }
  report.match_id = match.id;
  report.plan = std::move(match.plan);
  report.connections = match.connections;
  lobby_.notify(&Organiser::on_report, report);
}

}  // namespace tilebout::server

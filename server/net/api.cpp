#include "server/net/api.hpp"

#include "engine/bots/strategy.hpp"
#include "proto/convert.hpp"
#include "server/core/base/house_ratings.hpp"
#include "server/core/base/messages.hpp"
#include "server/core/lobby/series_standing.hpp"
#include "server/core/storage/damage.hpp"
#include "server/net/qr_code.hpp"
#include "server/net/replay_reply.hpp"
#include "server/net/run_replies.hpp"
#include "server/net/tournament_replies.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::server::net {
namespace {

constexpr int tournaments_in_a_profile = 10;

// Damaged matches are left out, so a page may be short and still not the last.
template <class Listing>
std::vector<StoredMatch> page_of(std::vector<StoredMatch> matches, int size, Listing& listing) {
  if (cut_to_page(matches, size)) listing.set_next_page(std::to_string(matches.back().number));
  std::erase_if(matches, [](const StoredMatch& match) { return damage_in(match).has_value(); });
  return matches;
}

v1::MatchSummary summary_of(const StoredMatch& match) {
  v1::MatchSummary summary;
  *summary.mutable_match() = match.opening.info();
  if (match.result) *summary.mutable_result() = *match.result;
  return summary;
}

HttpReply look_up(const route::Live& live, const ApiSources& sources) {
  const auto [before, size] = live.page;
  v1::LiveMatches listing;
  for (const auto& match : page_of(sources.reader.live_before(before, size + 1), size, listing)) {
    *listing.add_matches() = summary_of(match);
  }
  return found(listing);
}

HttpReply look_up(const route::Activity& /*asked*/, const ApiSources& sources) {
  Crowd stored = sources.reader.crowd();
  v1::Crowd crowd;
  for (const Mode mode : all_modes) {
    const Headcount& count = stored[mode];
    v1::Crowd::InMode& shown = *crowd.add_modes();
    shown.set_mode(wire::to_wire(mode));
    shown.set_playing(count.playing);
    shown.set_waiting(count.waiting);
    shown.set_bots_playing(count.bots_playing);
    shown.set_bots_waiting(count.bots_waiting);
  }
  crowd.set_in_runs(static_cast<std::uint32_t>(sources.reader.runs().count_claimed()));
  return found(crowd);
}

HttpReply look_up(const route::Match& asked, const ApiSources& sources) {
  const auto match = sources.reader.match(asked.id);
  if (!match) return not_found("there is no such match");
  if (!match->result) return not_found("that match is still being played, and has no replay yet");
  try {
    return replay_reply(*match, sources.games.of(*match, sources.reader));
  } catch (const DamagedMatch& damage) {
    return failure(404, damaged_match_error(damage));
  }
}

HttpReply look_up(const route::Series& asked, const ApiSources& sources) {
  const auto event = sources.reader.event(asked.id);
  const auto standing = event ? SeriesStanding::of(*event) : std::nullopt;
  return standing ? found(standing->shown) : not_found("there is no such series");
}

HttpReply look_up(const route::Player& asked, const ApiSources& sources) {
  StoreReader& reader = sources.reader;
  const auto account = reader.account_named(asked.name);
  if (!account) return not_found("there is no such player");
  v1::Profile profile;
  *profile.mutable_player() = describe(*account);
  if (account->refuses_challenges) profile.set_refuses_challenges(true);
  for (const auto& [mode, rating] : account->ratings) {
    v1::Rating& shown = *profile.add_ratings() = describe(rating, mode, sources.now);
    if (account->banned) continue;
    const LadderPlace place{shown.provisional(), shown.value(), account->id};
    shown.set_rank(
        static_cast<std::uint32_t>(reader.players_above(mode, account->bot, place, sources.now)) +
        1);
  }
  if (const auto live = reader.live_match_of(account->id); live && !damage_in(*live)) {
    *profile.mutable_live_match() = summary_of(*live);
  }
  const auto [before, size] = asked.page;
  for (const auto& match :
       page_of(reader.played_before(account->id, before, size + 1), size, profile)) {
    *profile.add_matches() = summary_of(match);
  }
  *profile.mutable_tournaments() =
      list_tournaments({.player = account->id, .limit = tournaments_in_a_profile}, sources)
          .tournaments();
  for (v1::Record& best : best_lists::of_player(reader.runs(), account->id)) {
    *profile.add_bests() = std::move(best);
  }
  return found(profile);
}

HttpReply look_up(const route::History& asked, const ApiSources& sources) {
  const auto account = sources.reader.account_named(asked.name);
  if (!account) return not_found("there is no such player");
  const auto [before, size] = asked.page;
  v1::RatingHistory history;
  for (const auto& match :
       page_of(sources.reader.played_before(account->id, before, size + 1), size, history)) {
    if (!match.result || match.result->rating_changes_size() != 2) continue;
    const v1::RatingChange& stored =
        match.result->rating_changes(match.player(Seat::first) == account->id ? 0 : 1);
    v1::RatingHistory::Change& change = *history.add_changes();
    change.set_mode(match.opening.info().rules().mode());
    *change.mutable_paired_at() = match.opening.info().paired_at();
    change.set_before(stored.before());
    change.set_after(stored.after());
  }
  return found(history);
}

HttpReply look_up(const route::Leaderboard& asked, const ApiSources& sources) {
  const WallTime now = sources.now;
  auto accounts = sources.reader.ladder(asked.mode, asked.bots, asked.after, asked.size + 1, now);
  const bool more = cut_to_page(accounts, asked.size);
  v1::Leaderboard leaderboard;
  for (const Account& account : accounts) {
    v1::Player& player = *leaderboard.add_players() = describe(account);
    *player.mutable_rating() = describe(account.ratings.at(asked.mode), asked.mode, now);
  }
  if (more) {
    const v1::Rating& last = leaderboard.players().rbegin()->rating();
    leaderboard.set_next_page(page_after({last.provisional(), last.value(), accounts.back().id}));
  }
  for (std::uint32_t level = bots::all_strategies.size(); asked.bots && level > 0; --level) {
    *leaderboard.add_house() = house_ratings::describe(level, asked.mode);
  }
  return found(leaderboard);
}

HttpReply look_up(const route::QrCode& asked, const ApiSources& /*sources*/) {
  return found(qr_code_of(asked.text));
}

}  // namespace

HttpReply found(const google::protobuf::Message& message) {
  return {.body = wire::to_json(message)};
}

HttpReply not_found(std::string cause) {
  return failure(404, make_error(v1::ERROR_CODE_NOT_FOUND, std::move(cause)));
}

HttpReply answer(const Route& route, const ApiSources& sources) {
  return std::visit([&](const auto& asked) { return look_up(asked, sources); }, route);
}

}  // namespace tilebout::server::net

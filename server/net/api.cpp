#include "server/net/api.hpp"

#include "server/core/match_record.hpp"
#include "server/core/messages.hpp"

namespace tilebout::server::net {
namespace {

HttpReply found(const google::protobuf::Message& message) {
  return {.body = wire::to_json(message)};
}

HttpReply not_found(std::string cause) {
  return failure(404, make_error(v1::ERROR_CODE_NOT_FOUND, std::move(cause)));
}

// Each query asks for one row more than fits, to learn whether another page follows.
template <class Row>
bool cut_to_page(std::vector<Row>& rows, int size) {
  if (std::ssize(rows) <= size) return false;
  rows.resize(size);
  return true;
}

template <class Listing>
void list_matches(std::vector<StoredMatch> matches, int size, Listing& listing) {
  if (cut_to_page(matches, size)) listing.set_next_page(std::to_string(matches.back().number));
  for (const StoredMatch& match : matches) {
    v1::MatchSummary& summary = *listing.add_matches();
    *summary.mutable_match() = match.opening.info();
    if (match.result) *summary.mutable_result() = *match.result;
  }
}

HttpReply look_up(const route::Live& live, Archive& archive, WallTime /*now*/) {
  v1::LiveMatches listing;
  list_matches(archive.live_before(live.page.before, live.page.size + 1), live.page.size, listing);
  return found(listing);
}

HttpReply look_up(const route::Match& asked, Archive& archive, WallTime /*now*/) {
  auto match = archive.match(asked.id);
  if (!match) return not_found("there is no such match");
  if (!match->result) return not_found("that match is still being played, and has no replay yet");
  return found(MatchRecord{std::move(*match)}.replay());
}

HttpReply look_up(const route::Player& asked, Archive& archive, WallTime now) {
  const auto account = archive.account_named(asked.name);
  if (!account) return not_found("there is no such player");
  v1::Profile profile;
  *profile.mutable_player() = describe(*account);
  for (const auto& [mode, rating] : account->ratings) {
    *profile.add_ratings() = describe(rating, mode, now);
  }
  const auto [before, size] = asked.page;
  list_matches(archive.played_before(account->id, before, size + 1), size, profile);
  return found(profile);
}

HttpReply look_up(const route::Leaderboard& asked, Archive& archive, WallTime now) {
  auto accounts = archive.ladder(asked.mode, asked.bots, asked.after, asked.size + 1, now);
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
  return found(leaderboard);
}

}  // namespace

HttpReply answer(const Route& route, Archive& archive, WallTime now) {
  return std::visit([&](const auto& asked) { return look_up(asked, archive, now); }, route);
}

}  // namespace tilebout::server::net

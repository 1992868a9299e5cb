#include "server/store/sql_reader.hpp"

#include <limits>

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/store/names_in_matches.hpp"
#include "server/store/saved_parts.hpp"
#include "server/store/sql_accounts.hpp"
#include "server/store/sql_reviews.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_runs.hpp"
#include "server/store/sql_tournaments.hpp"

namespace tilebout::server::sql {
namespace {

// Names and ids are printable ASCII, and PostgreSQL takes some other text for an error.
class SqlReader final : public StoreReader {
 public:
  explicit SqlReader(std::unique_ptr<Connection> connection) : db_(std::move(connection)) {}

  AccountReader& accounts() override { return accounts_; }
  RunReader& runs() override { return runs_; }
  ReviewReader& reviews() override { return reviews_; }

  std::optional<Account> account_with_token(std::string_view token_hash) override {
    return account_in(
        *db_->query("SELECT id, name, bot, banned, (SELECT max(number) FROM revocations),"
                    " refuses_challenges FROM players WHERE token_hash = ?",
                    Blob{token_hash}));
  }

  std::optional<Account> account_named(std::string_view name) override {
    return account_in(
        *db_->query("SELECT id, name, bot, banned, 0, refuses_challenges FROM players"
                    " WHERE lower(name) = ?",
                    wire::lower_case(wire::printable(name))));
  }

  Crowd crowd() override {
    const auto rows =
        db_->query("SELECT mode, playing, waiting, bots_playing, bots_waiting FROM crowd");
    const auto count = [&](int column) { return static_cast<int>(rows->integer(column)); };
    Crowd crowd;
    while (rows->next()) {
      const auto mode = wire::mode_from(static_cast<v1::Mode>(count(0)));
      if (mode) crowd[*mode] = {count(1), count(2), count(3), count(4)};
    }
    return crowd;
  }

  std::optional<StoredMatch> match(std::string_view id) override {
    const names_in_matches::UnfinishedRenames renames{*db_};
    std::optional<StoredMatch> found = first_match_in(*db_->query(
        "SELECT number, id, opening, result FROM matches WHERE id = ?", wire::printable(id)));
    if (found) renames.apply_to(*found);
    return found;
  }

  journal::Log saved_log(MatchNumber match) override { return saved_log_in(*db_, match); }

  std::optional<StoredMatch> live_match_of(PlayerId player) override {
    return first_match_in(
        *db_->query("SELECT number, id, opening, result FROM newest_matches CROSS JOIN matches"
                    " WHERE number = newest_matches.match AND player = ? AND result IS NULL",
                    player));
  }

  std::optional<StoredEvent> event(std::string_view id) override {
    const names_in_matches::UnfinishedRenames renames{*db_};
    std::vector<StoredEvent> found = events_in(
        *db_->query("SELECT number, matches.id, opening, result, events.id, kind, state, place"
                    " FROM events CROSS JOIN event_matches CROSS JOIN matches"
                    " WHERE events.id = ? AND event = events.id AND number = event_matches.match",
                    wire::printable(id)));
    if (found.empty()) return std::nullopt;
    for (auto& [place, one] : found.front().matches) renames.apply_to(one);
    return std::move(found.front());
  }

  std::optional<StoredTournament> tournament(std::string_view id) override {
    return tournaments::find(*db_, id);
  }

  std::vector<StoredTournament> tournaments(const TournamentQuery& query) override {
    return tournaments::list(*db_, query);
  }

  std::vector<StoredMatch> live_before(MatchNumber before, int limit) override {
    return all_matches_in(*db_->query(
        "SELECT matches.number, id, opening, result FROM live_matches CROSS JOIN matches"
        " WHERE matches.number = live_matches.number AND live_matches.number < ?"
        " ORDER BY live_matches.number DESC LIMIT ?",
        before, limit));
  }

  std::vector<StoredMatch> played_before(PlayerId player, MatchNumber before, int limit) override {
    const names_in_matches::UnfinishedRenames renames{*db_};
    std::vector<StoredMatch> found = all_matches_in(
        *db_->query("SELECT number, id, opening, result"
                    " FROM played CROSS JOIN matches WHERE number = played.match"
                    " AND player = ? AND played.match < ? ORDER BY played.match DESC LIMIT ?",
                    player, before, limit));
    for (StoredMatch& one : found) renames.apply_to(one);
    return found;
  }

  std::vector<Account> ladder(Mode mode, bool bots, std::optional<LadderPlace> after, int limit,
                              WallTime now) override {
    const LadderPlace top{.value = std::numeric_limits<double>::max()};
    std::vector<Account> accounts;
    const auto climb_down = [&](const char* sql, const LadderPlace& from) {
      const auto rows = db_->query(sql, wire::to_wire(mode), bots, from.value, from.player, now,
                                   limit - std::ssize(accounts));
      while (rows->next()) {
        accounts.push_back({.id = PlayerId{rows->integer(0)},
                            .name = std::string{rows->bytes(1)},
                            .bot = bots,
                            .ratings = {{mode, rating_in(*rows, 2)}}});
      }
    };
    const bool past_the_settled = after && after->provisional;
    if (!past_the_settled) climb_down(settled_places, after.value_or(top));
    climb_down(provisional_places, past_the_settled ? *after : top);
    return accounts;
  }

  std::int64_t players_above(Mode mode, bool bots, const LadderPlace& place,
                             WallTime now) override {
    const auto count = [&](const char* sql, const LadderPlace& below) {
      return db_->integer(sql, wire::to_wire(mode), bots, below.value, below.player, now)
          .value_or(0);
    };
    if (!place.provisional) return count(settled_above, place);
    const LadderPlace bottom{.value = std::numeric_limits<double>::lowest()};
    return count(settled_above, bottom) + count(provisional_above, place);
  }

  std::vector<Revocation> revocations_after(std::int64_t number) override {
    const auto rows = db_->query(
        "SELECT number, player, revocations.banned, players.banned, tournament, renamed,"
        " renamed_from, (SELECT name FROM players WHERE id = renamed), changes_shut_outs"
        " FROM revocations LEFT JOIN players ON id = player WHERE number > ? ORDER BY number",
        number);
    std::vector<Revocation> revocations;
    while (rows->next()) {
      using enum Revocation::Now;
      const auto if_there = rows->integer(3) != 0 ? banned : welcome;
      revocations.push_back({rows->integer(0), PlayerId{rows->integer(1)}, rows->integer(2) != 0,
                             rows->is_null(3) ? deleted : if_there, std::string{rows->bytes(4)}});
      revocations.back().changes_shut_outs = rows->integer(8) != 0;
      if (rows->is_null(5)) continue;
      revocations.back().renaming = {
          PlayerId{rows->integer(5)}, wire::printable(rows->bytes(6)),
          rows->is_null(7) ? deleted_player_name : wire::printable(rows->bytes(7))};
    }
    return revocations;
  }

 private:
  static constexpr const char* settled_places =
      "SELECT id, name, value, deviation, volatility, matches, rated_at"
      " FROM ratings INDEXED BY settled_ladder CROSS JOIN players WHERE id = player"
      " AND mode = ?1 AND ratings.bot = ?2 AND value <= ?3 AND (value < ?3 OR player > ?4)"
      " AND provisional_from > 0 AND provisional_from > ?5 AND banned = 0"
      " ORDER BY value DESC, player LIMIT ?6";

  static constexpr const char* provisional_places =
      "SELECT id, name, value, deviation, volatility, matches, rated_at"
      " FROM ratings INDEXED BY ladder CROSS JOIN players WHERE id = player"
      " AND mode = ?1 AND ratings.bot = ?2 AND value <= ?3 AND (value < ?3 OR player > ?4)"
      " AND provisional_from <= ?5 AND banned = 0"
      " ORDER BY value DESC, player LIMIT ?6";

  static constexpr const char* settled_above =
      "SELECT count(*) FROM ratings INDEXED BY settled_ladder CROSS JOIN players WHERE id = player"
      " AND mode = ?1 AND ratings.bot = ?2 AND value >= ?3 AND (value > ?3 OR player < ?4)"
      " AND provisional_from > 0 AND provisional_from > ?5 AND banned = 0";

  static constexpr const char* provisional_above =
      "SELECT count(*) FROM ratings INDEXED BY ladder CROSS JOIN players WHERE id = player"
      " AND mode = ?1 AND ratings.bot = ?2 AND value >= ?3 AND (value > ?3 OR player < ?4)"
      " AND provisional_from <= ?5 AND banned = 0";

  static std::optional<StoredMatch> first_match_in(Rows& rows) {
    return rows.next() ? std::optional{match_in(rows)} : std::nullopt;
  }

  std::optional<Account> account_in(Rows& player) {
    if (!player.next()) return std::nullopt;
    Account account{.id = PlayerId{player.integer(0)},
                    .name = std::string{player.bytes(1)},
                    .bot = player.integer(2) != 0,
                    .banned = player.integer(3) != 0,
                    .refuses_challenges = player.integer(5) != 0,
                    .last_revocation = player.integer(4)};
    const auto ratings = db_->query(
        "SELECT mode, value, deviation, volatility, matches, rated_at FROM ratings"
        " WHERE player = ?",
        account.id);
    while (ratings->next()) {
      const auto mode = wire::mode_from(static_cast<v1::Mode>(ratings->integer(0)));
      if (mode) account.ratings[*mode] = rating_in(*ratings, 1);
    }
    return account;
  }

  std::unique_ptr<Connection> db_;
  SqlAccounts accounts_{*db_};
  SqlRuns runs_{*db_};
  SqlReviews reviews_{*db_};
};

}  // namespace

std::unique_ptr<StoreReader> reader_on(std::unique_ptr<Connection> connection) {
  return std::make_unique<SqlReader>(std::move(connection));
}

}  // namespace tilebout::server::sql

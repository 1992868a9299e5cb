#include <limits>

#include "proto/convert.hpp"
#include "server/store/sqlite_rows.hpp"
#include "server/store/sqlite_store.hpp"

namespace tilebout::server::sqlite {
namespace {

class SqliteArchive final : public Archive {
 public:
  explicit SqliteArchive(const File& file) : db_(file.path(), std::chrono::milliseconds{500}) {
    db_.run_script("PRAGMA query_only = ON");
  }

  std::optional<Account> account_with_token(std::string_view token_hash) override {
    return account_in(
        db_.query("SELECT id, name, bot, banned, (SELECT max(number) FROM revocations)"
                  " FROM players WHERE token_hash = ?",
                  Blob{token_hash}));
  }

  std::optional<Account> account_named(std::string_view name) override {
    return account_in(
        db_.query("SELECT id, name, bot, banned, 0 FROM players WHERE name = ?", name));
  }

  std::optional<StoredMatch> match(std::string_view id) override {
    Rows rows = db_.query("SELECT number, opening, result, log FROM matches WHERE id = ?", id);
    return rows.next() ? std::optional{match_in(rows)} : std::nullopt;
  }

  std::vector<StoredMatch> live_before(MatchNumber before, int limit) override {
    return all_matches_in(
        db_.query("SELECT number, opening, result, x''"
                  " FROM live_matches CROSS JOIN matches USING (number)"
                  " WHERE number < ? ORDER BY number DESC LIMIT ?",
                  before, limit));
  }

  std::vector<StoredMatch> played_before(PlayerId player, MatchNumber before, int limit) override {
    return all_matches_in(
        db_.query("SELECT number, opening, result, x''"
                  " FROM played CROSS JOIN matches ON number = played.match"
                  " WHERE player = ? AND played.match < ? ORDER BY played.match DESC LIMIT ?",
                  player, before, limit));
  }

  std::vector<Account> ladder(Mode mode, bool bots, std::optional<Rung> after, int limit,
                              WallTime now) override {
    const Rung top{.value = std::numeric_limits<double>::max()};
    std::vector<Account> accounts;
    const auto climb_down = [&](const char* sql, const Rung& from) {
      Rows rows = db_.query(sql, wire::to_wire(mode), bots, from.value, from.player, now,
                            limit - std::ssize(accounts));
      while (rows.next()) {
        accounts.push_back({.id = PlayerId{rows.integer(0)},
                            .name = std::string{rows.bytes(1)},
                            .bot = bots,
                            .ratings = {{mode, rating_in(rows, 2)}}});
      }
    };
    const bool past_the_settled = after && after->provisional;
    if (!past_the_settled) climb_down(settled_rungs, after.value_or(top));
    climb_down(provisional_rungs, past_the_settled ? *after : top);
    return accounts;
  }

  std::vector<Revocation> revocations_after(std::int64_t number) override {
    Rows rows = db_.query(
        "SELECT number, player, banned FROM revocations WHERE number > ? ORDER BY number", number);
    std::vector<Revocation> revocations;
    while (rows.next()) {
      revocations.push_back({rows.integer(0), PlayerId{rows.integer(1)}, rows.integer(2) != 0});
    }
    return revocations;
  }

 private:
  static constexpr const char* settled_rungs =
      "SELECT id, name, value, deviation, volatility, matches, rated_at"
      " FROM ratings INDEXED BY settled_ladder CROSS JOIN players ON id = player"
      " WHERE mode = ?1 AND ratings.bot = ?2 AND value <= ?3 AND (value < ?3 OR player > ?4)"
      " AND provisional_from > 0 AND provisional_from > ?5 AND NOT banned"
      " ORDER BY value DESC, player LIMIT ?6";

  static constexpr const char* provisional_rungs =
      "SELECT id, name, value, deviation, volatility, matches, rated_at"
      " FROM ratings INDEXED BY ladder CROSS JOIN players ON id = player"
      " WHERE mode = ?1 AND ratings.bot = ?2 AND value <= ?3 AND (value < ?3 OR player > ?4)"
      " AND provisional_from <= ?5 AND NOT banned"
      " ORDER BY value DESC, player LIMIT ?6";

  std::optional<Account> account_in(Rows player) {
    if (!player.next()) return std::nullopt;
    Account account{.id = PlayerId{player.integer(0)},
                    .name = std::string{player.bytes(1)},
                    .bot = player.integer(2) != 0,
                    .banned = player.integer(3) != 0,
                    .last_revocation = player.integer(4)};
    Rows ratings = db_.query(
        "SELECT mode, value, deviation, volatility, matches, rated_at FROM ratings"
        " WHERE player = ?",
        account.id);
    while (ratings.next()) {
      const auto mode = wire::mode_from(static_cast<v1::Mode>(ratings.integer(0)));
      if (mode) account.ratings[*mode] = rating_in(ratings, 1);
    }
    return account;
  }

  Connection db_;
};

}  // namespace

std::unique_ptr<Archive> open_archive(const File& file) {
  return std::make_unique<SqliteArchive>(file);
}

}  // namespace tilebout::server::sqlite

#include "server/store/sqlite_store.hpp"

#include <future>

#include "proto/convert.hpp"
#include "server/store/sqlite_rows.hpp"

namespace tilebout::server::sqlite {
namespace {

// Short, since whoever commits tries again, and must notice in between that storage is failing.
constexpr std::chrono::milliseconds lock_patience{100};

// Folds the write-ahead log into the file on another thread, since the wait for the disk would hold
// up every match. The log begins again only once all of it is folded in, so the writer itself then
// folds the few pages that came meanwhile.
class Checkpointer {
 public:
  Checkpointer(const File& file, Connection& writer)
      : writer_(writer), helper_(file.path(), lock_patience) {
    writer.checkpoint_by_hand(pages_);
  }

  void after_commit() {
    folded_at_ = std::min(folded_at_, pages_);
    if (!under_way_.valid()) {
      if (pages_ < folded_at_ + interval_pages) return;
      under_way_ = std::async(std::launch::async, [this] { helper_.checkpoint(); });
    } else if (under_way_.wait_for(std::chrono::seconds{}) == std::future_status::ready) {
      under_way_.get();
      writer_.checkpoint();
      folded_at_ = pages_;
    }
  }

 private:
  static constexpr int interval_pages = 2'000;

  Connection& writer_;
  Connection helper_;
  int pages_ = 0;
  int folded_at_ = 0;
  std::future<void> under_way_;
};

class SqliteStore final : public Store {
 public:
  SqliteStore(const File& file, Durability durability)
      : db_(file.path(), lock_patience), checkpointer_(file, db_) {
    db_.run_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL"
                                                       : "PRAGMA synchronous = NORMAL");
    // A long read, such as a backup, makes the write-ahead log grow. This shrinks it afterwards.
    db_.run_script("PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = FAST");
  }

  void begin() override { db_.run("BEGIN IMMEDIATE"); }

  void commit() override {
    db_.run("COMMIT");
    checkpointer_.after_commit();
  }

  void roll_back() noexcept override { db_.roll_back(); }

  std::optional<PlayerId> add_player(std::string_view name, std::string_view token_hash, bool bot,
                                     WallTime now) override {
    // A row with this very token is our own, from a commit that only seemed to fail.
    db_.run(
        "INSERT INTO players (name, token_hash, bot, registered_at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        name, Blob{token_hash}, bot, now);
    const auto id = db_.integer("SELECT id FROM players WHERE token_hash = ?", Blob{token_hash});
    return id ? std::optional{PlayerId{*id}} : std::nullopt;
  }

  std::optional<Rating> rating(PlayerId player, Mode mode) override {
    Rows rows = db_.query(
        "SELECT value, deviation, volatility, matches, rated_at FROM ratings"
        " WHERE player = ? AND mode = ?",
        player, wire::to_wire(mode));
    return rows.next() ? std::optional{rating_in(rows, 0)} : std::nullopt;
  }

  // Here and in `end_match`, a player who was deleted in mid-match gets no row.
  void save_rating(PlayerId player, Mode mode, const Rating& rating) override {
    db_.run(
        "REPLACE INTO ratings SELECT id, ?2, bot, ?3, ?4, ?5, ?6, ?7, ?8 FROM players"
        " WHERE id = ?1",
        player, wire::to_wire(mode), rating.skill.value, rating.skill.deviation,
        rating.skill.volatility, rating.matches, rating.rated_at, rating.provisional_from());
  }

  int rated_matches_between(PlayerId a, PlayerId b, WallTime since) override {
    const auto count = db_.integer(
        "SELECT count(*) FROM played INDEXED BY rated_pairs"
        " WHERE player = ? AND opponent = ? AND rated_at > ?",
        a, b, since);
    return static_cast<int>(count.value_or(0));
  }

  MatchNumber add_match(const stored::Opening& opening) override {
    db_.run("INSERT INTO matches (id, opening, log) VALUES (?, ?, x'') ON CONFLICT DO NOTHING",
            opening.info().id(), Blob{opening.SerializeAsString()});
    const auto number = db_.integer("SELECT number FROM matches WHERE id = ?", opening.info().id());
    mark_live(number.value());
    return *number;
  }

  void append_journal(std::string_view batch) override {
    db_.run("INSERT INTO journal (batch) VALUES (?)", Blob{batch});
  }

  void save_log(MatchNumber match, std::string_view log) override {
    db_.run("UPDATE matches SET log = ? WHERE number = ? AND result IS NULL", Blob{log}, match);
    mark_live(match);
    trim_journal();
  }

  void end_match(const StoredMatch& match, WallTime now) override {
    db_.run("UPDATE matches SET log = ?, result = ? WHERE number = ?", Blob{match.log},
            Blob{match.result->SerializeAsString()}, match.number);
    db_.run("DELETE FROM live_matches WHERE number = ?", match.number);
    for (const Seat seat : both_seats) {
      if (!is_named(match.player(seat))) continue;
      db_.run("INSERT INTO played SELECT id, ?2, ?3, iif(?4, ?5, NULL) FROM players WHERE id = ?1",
              match.player(seat), match.number, match.player(other(seat)),
              !match.result->rating_changes().empty(), now);
    }
    trim_journal();
  }

  std::optional<v1::Result> result_of(MatchNumber match) override {
    Rows rows = db_.query("SELECT result FROM matches WHERE number = ? AND result NOT NULL", match);
    return rows.next() ? std::optional{message_in<v1::Result>(rows, 0)} : std::nullopt;
  }

  std::vector<StoredMatch> live_matches() override {
    return all_matches_in(
        db_.query("SELECT number, opening, result, log"
                  " FROM live_matches CROSS JOIN matches USING (number) ORDER BY number"));
  }

  void read_journal(const std::function<void(std::string_view)>& visit) override {
    Rows rows = db_.query("SELECT batch FROM journal ORDER BY id");
    while (rows.next()) visit(rows.bytes(0));
  }

  std::string secret() override {
    Rows rows = db_.query("SELECT secret FROM secrets WHERE purpose = 'guests'");
    if (!rows.next()) throw StoreError{"the key to guests' tokens is missing"};
    return std::string{rows.bytes(0)};
  }

 private:
  void mark_live(MatchNumber match) {
    db_.run(
        "REPLACE INTO live_matches SELECT number, (SELECT coalesce(max(id), 0) FROM journal)"
        " FROM matches WHERE number = ? AND result IS NULL",
        match);
  }

  // The newest row always stays, so that ids keep rising.
  void trim_journal() {
    db_.run(
        "DELETE FROM journal WHERE id < coalesce((SELECT min(journal_from) FROM live_matches),"
        " (SELECT max(id) FROM journal))");
  }

  Connection db_;
  Checkpointer checkpointer_;
};

}  // namespace

std::unique_ptr<Store> open_store(const File& file, Durability durability) {
  return std::make_unique<SqliteStore>(file, durability);
}

}  // namespace tilebout::server::sqlite

#include "server/store/sqlite_store.hpp"

#include "server/store/saved_parts.hpp"
#include "server/store/sql_reader.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_store.hpp"
#include "server/store/sqlite_checkpointer.hpp"

namespace tilebout::server::sqlite {
namespace {

// Short, since whoever commits tries again, and must notice in between that storage is failing.
constexpr std::chrono::milliseconds lock_patience{100};

class SqliteStore final : public sql::SqlStore {
 public:
  SqliteStore(const File& file, Durability durability)
      : db_(file.path(), lock_patience), checkpointer_(file, db_) {
    db_.run_script(durability == Durability::power_cut ? "PRAGMA synchronous = FULL"
                                                       : "PRAGMA synchronous = NORMAL");
    // A long read, such as a backup, makes the write-ahead log grow. This shrinks it afterwards.
    db_.run_script("PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = FAST");
  }

  void begin() override { db_.begin_alone(); }

  void commit() override {
    db_.commit();
    checkpointer_.after_commit();
  }

  void roll_back() noexcept override { db_.roll_back(); }

  void append_journal(std::string_view batch) override {
    db_.run("INSERT INTO journal VALUES (?, ?)", ++last_row_, sql::Blob{batch});
  }

  void save_parts(MatchNumber match, const stored::Batch& parts) override {
    if (!parts.parts().empty()) {
      db_.run("INSERT OR IGNORE INTO journal SELECT ?, ? FROM live_matches WHERE number = ?",
              sql::id_of(match, parts), sql::Blob{parts.SerializeAsString()}, match);
    }
    db_.run("UPDATE live_matches SET journal_from = ? WHERE number = ?", last_row_, match);
    trim_journal();
  }

  std::vector<StoredMatch> live_matches() override {
    return sql::all_matches_in(
        *db_.query("SELECT number, id, opening, result"
                   " FROM live_matches LEFT JOIN matches USING (number) ORDER BY number"));
  }

  void read_journal(const JournalVisitor& visit) override {
    const auto rows = db_.query("SELECT id, batch FROM journal WHERE id >= 0 ORDER BY id");
    while (rows->next()) visit(rows->integer(0), rows->bytes(1));
  }

 private:
  Connection& db() override { return db_; }
  [[nodiscard]] std::int64_t journal_owner() const override { return 0; }
  [[nodiscard]] std::int64_t newest_journal_row() const override { return last_row_; }

  void mark_live(MatchNumber match) override {
    db_.run(
        "INSERT OR IGNORE INTO live_matches SELECT number, ? FROM matches"
        " WHERE number = ? AND result IS NULL",
        last_row_, match);
  }

  // The newest row always stays, so that ids keep rising through a restart.
  void trim_journal() override {
    db_.run(
        "DELETE FROM journal WHERE id >= 0 AND id < min((SELECT max(id) FROM journal),"
        " coalesce((SELECT min(journal_from) FROM live_matches), ?1),"
        " coalesce((SELECT min(journal_from) FROM live_runs WHERE owner = 0), ?1))",
        last_row_);
  }

  Connection db_;
  Checkpointer checkpointer_;
  std::int64_t last_row_ =
      std::max<std::int64_t>(db_.integer("SELECT max(id) FROM journal").value_or(0), 0);
};

}  // namespace

std::unique_ptr<Store> open_store(const File& file, Durability durability) {
  return std::make_unique<SqliteStore>(file, durability);
}

std::unique_ptr<StoreReader> open_reader(const File& file) {
  auto db = std::make_unique<Connection>(file.path(), std::chrono::milliseconds{500});
  db->run_script("PRAGMA query_only = ON");
  return sql::reader_on(std::move(db));
}

}  // namespace tilebout::server::sqlite

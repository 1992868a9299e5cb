#include "server/store/postgres_store.hpp"

#include <limits>

#include "server/core/storage/runs/run_transactions.hpp"
#include "server/core/storage/transactions.hpp"
#include "server/store/postgres_handover.hpp"
#include "server/store/saved_parts.hpp"
#include "server/store/sql_reader.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_store.hpp"

namespace tilebout::server::postgres {
namespace {

// Longer than a frozen node can hold a lock.
constexpr std::chrono::seconds patience{5};

// Each trim walks past the rows that vacuum has yet to remove.
constexpr std::int64_t rows_between_trims = 500;

// In the row of a node whose eviction has begun. None of its connections has this number.
constexpr std::int64_t no_connection = std::numeric_limits<std::int64_t>::max();

std::string name_of_connection(NodeId node) { return "tilebout node " + std::to_string(node); }

class PostgresStore final : public sql::SqlStore, public NodeRegistry {
 public:
  PostgresStore(const Database& database, Deployment deployment,
                std::function<void()> on_lease_lost)
      : db_(database.connect(patience)),
        deployment_(deployment),
        on_lease_lost_(std::move(on_lease_lost)) {
    db_->on_connecting([this] { prepare_connection(); });
    db_->run("BEGIN ISOLATION LEVEL READ COMMITTED");
    self_ = next_version();
    db_->run("INSERT INTO nodes (id) VALUES (?)", self_);
    name_connection();
    if (deployment == Deployment::alone) take_over_all();
    db_->commit();
  }

  void begin() override {
    db_->run("BEGIN ISOLATION LEVEL READ COMMITTED");
    db_->run("SELECT hold_lease(?, ?)", self_, connection_);
  }

  void commit() override {
    if (std::exchange(trim_wanted_, false)) trim();
    db_->commit();
  }

  void roll_back() noexcept override { db_->roll_back(); }

  void append_journal(std::string_view batch) override {
    db_->run("INSERT INTO journal VALUES (?, ?, ?)", self_, ++last_row_, sql::Blob{batch});
  }

  void save_parts(MatchNumber match, const stored::Batch& parts) override {
    if (!parts.parts().empty()) {
      db_->run(
          "INSERT INTO journal SELECT owner, ?, ? FROM live_matches WHERE number = ? AND owner = ?"
          " ON CONFLICT DO NOTHING",
          sql::id_of(match, parts), sql::Blob{parts.SerializeAsString()}, match, self_);
    }
    db_->run("UPDATE live_matches SET journal_from = ? WHERE number = ? AND owner = ?", last_row_,
             match, self_);
    trim_journal();
  }

  std::vector<StoredMatch> live_matches() override {
    return sql::all_matches_in(
        *db_->query("SELECT number, id, opening, result FROM live_matches"
                    " LEFT JOIN matches USING (number) WHERE owner = ? ORDER BY number",
                    self_));
  }

  void read_journal(const JournalVisitor& visit) override { read_journal_of(*db_, self_, visit); }

  [[nodiscard]] NodeId self() const override { return self_; }

  void renew_lease() override { db_->run("UPDATE nodes SET beat = beat + 1 WHERE id = ?", self_); }

  Membership membership() override {
    Membership membership;
    const auto rows = db_->query("SELECT version, id, beat FROM cluster LEFT JOIN nodes ON true");
    while (rows->next()) {
      membership.version = rows->integer(0);
      if (!rows->is_null(1)) membership.beats[rows->integer(1)] = rows->integer(2);
    }
    return membership;
  }

  void evict(NodeId node, std::optional<std::uint64_t> beat) override {
    if (!seize(node, beat)) return;
    save_journal(node);
    const Folded folded = fold_saved_parts_of(*db_, node);
    for (const MatchNumber match : folded.damaged) transactions::set_aside(*this, match);
    if (folded.finished) {
      remove(node);
    } else if (node != self_) {
      db_->run("UPDATE nodes SET connection = ? WHERE id = ?", no_connection, node);
    }
  }

  std::optional<OwnedMatch> claim(std::string_view id) override {
    db_->run(
        "UPDATE live_matches SET owner = ?, journal_from = ?"
        " WHERE owner IS NULL AND number = (SELECT number FROM matches WHERE id = ?)",
        self_, last_row_, id);
    const auto rows = db_->query(
        "SELECT number, id, opening, result, owner"
        " FROM matches LEFT JOIN live_matches USING (number) WHERE id = ?",
        id);
    return rows->next() ? std::optional{owned_match_in(*rows)} : std::nullopt;
  }

  std::vector<OwnedMatch> all_live_matches() override {
    const auto rows = db_->query(
        "SELECT number, id, opening, result, owner"
        " FROM live_matches LEFT JOIN matches USING (number) ORDER BY number");
    std::vector<OwnedMatch> matches;
    while (rows->next()) matches.push_back(owned_match_in(*rows));
    return matches;
  }

 private:
  static OwnedMatch owned_match_in(const sql::Rows& rows) {
    return {sql::match_in(rows), static_cast<NodeId>(rows.integer(4))};
  }

  // Locks the node's row, unless it has gone or has renewed its lease since `beat`.
  bool seize(NodeId node, std::optional<std::uint64_t> beat) {
    const auto is_due = [&](std::optional<std::uint64_t> now) {
      return now && (!beat || now == beat);
    };
    if (!is_due(db_->integer("SELECT beat FROM nodes WHERE id = ?", node))) return false;
    end_connections_of(node);
    return is_due(db_->integer("SELECT beat FROM nodes WHERE id = ? FOR UPDATE", node));
  }

  // The runs' claims go only with the node's row, since a node that evicts itself plays on until
  // then.
  void save_journal(NodeId node) {
    run_transactions::save_from_journal(
        runs(), runs().claimed_by(static_cast<std::int64_t>(node)),
        [&](const auto& visit) { read_journal_of(*db_, node, visit); });
    save_journal_of(*db_, node);
  }

  void remove(NodeId node) {
    db_->run("DELETE FROM journal WHERE node = ?", node);
    db_->run("DELETE FROM nodes WHERE id = ?", node);
    next_version();
  }

  // No other node will want the logs, so their saved parts only change hands.
  void take_over_all() {
    for (const auto& [node, beat] : membership().beats) {
      if (node == self_ || !seize(node, std::nullopt)) continue;
      save_journal(node);
      db_->run("UPDATE journal SET node = ? WHERE node = ?", self_, node);
      remove(node);
    }
    db_->run("UPDATE live_matches SET owner = ?, journal_from = 0", self_);
  }

  Connection& db() override { return *db_; }
  [[nodiscard]] std::int64_t journal_owner() const override {
    return static_cast<std::int64_t>(self_);
  }
  [[nodiscard]] std::int64_t newest_journal_row() const override { return last_row_; }

  // In a cluster a new match has no owner until a node claims it.
  void mark_live(MatchNumber match) override {
    db_->run(
        "INSERT INTO live_matches SELECT number, CASE WHEN ?4 > 0 THEN ?2 END, ?3 FROM matches"
        " WHERE number = ?1 AND result IS NULL"
        " ON CONFLICT DO NOTHING",
        match, self_, last_row_, deployment_ == Deployment::alone);
  }

  void trim_journal() override { trim_wanted_ = true; }

  // Now and then, and when the node's last match or run has gone.
  void trim() {
    const bool due = last_row_ >= trimmed_at_ + rows_between_trims;
    if (due) trimmed_at_ = last_row_;
    db_->run(
        "DELETE FROM journal WHERE node = ?1 AND id >= 0"
        " AND (?3 > 0 OR NOT EXISTS (SELECT FROM live_matches WHERE owner = ?1"
        " UNION ALL SELECT FROM live_runs WHERE owner = ?1))"
        " AND id < coalesce((SELECT min(journal_from) FROM live_matches WHERE owner = ?1), ?2)"
        " AND id < coalesce((SELECT min(journal_from) FROM live_runs WHERE owner = ?1), ?2)",
        self_, last_row_, due);
  }

  // A lost lease ends the connection like any failure, and so is always found here. A commit that
  // the last connection left under way either ends before this does, or fails.
  //
  // Plans are kept, and one that was made for a table while it was small must not scan it whole.
  void prepare_connection() {
    db_->run(
        "SELECT set_config('idle_in_transaction_session_timeout', '3s', false),"
        " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
        " CASE current_setting('synchronous_commit') WHEN 'off'"
        " THEN set_config('synchronous_commit', 'on', false) END");
    if (self_ != 0) {
      end_connections_of(self_);
      name_connection();
      const auto newest = db_->integer(
          "UPDATE nodes SET connection = greatest(connection, ?) WHERE id = ? RETURNING connection",
          ++connection_, self_);
      if (newest.value_or(no_connection) == no_connection) {
        on_lease_lost_();
        throw StoreError{"this node has lost its lease"};
      }
    }
    take_place(*db_, deployment_);
  }

  void name_connection() {
    db_->run("SELECT set_config('application_name', ?, false)", name_of_connection(self_));
  }

  // A node that froze in mid-transaction still has its locks.
  void end_connections_of(NodeId node) {
    db_->run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = ?"
        " AND datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()",
        name_of_connection(node));
  }

  std::uint64_t next_version() {
    return db_->integer("UPDATE cluster SET version = version + 1 RETURNING version").value_or(0);
  }

  const std::unique_ptr<Connection> db_;
  const Deployment deployment_;
  const std::function<void()> on_lease_lost_;
  NodeId self_ = 0;
  std::int64_t connection_ = 0;
  std::int64_t last_row_ = 0;
  std::int64_t trimmed_at_ = 0;
  bool trim_wanted_ = false;
};

}  // namespace

Member join(const Database& database, Deployment deployment, std::function<void()> on_lease_lost) {
  auto store = std::make_unique<PostgresStore>(database, deployment, std::move(on_lease_lost));
  NodeRegistry* registry = store.get();
  return {std::move(store), registry};
}

std::unique_ptr<StoreReader> open_reader(const Database& database) {
  return sql::reader_on(database.connect(patience));
}

}  // namespace tilebout::server::postgres

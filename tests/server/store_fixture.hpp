#pragma once

#include <list>

#include "engine/chance.hpp"
#include "proto/convert.hpp"
#include "server/core/runtime/batch.hpp"
#include "server/core/storage/transactions.hpp"
#include "server/net/api.hpp"
#include "server/store/postgres_store.hpp"
#include "server/store/sqlite_store.hpp"
#include "server/store/upkeep_connection.hpp"
#include "tests/end_to_end/services.hpp"
#include "tests/support/fake_server.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {

// The store that the parameter names. The fake one is held to the same tests as the real ones,
// since the simulation stands on it.
class StoreTest : public ::testing::TestWithParam<std::string> {
 protected:
  static constexpr WallTime today{std::chrono::days{20'000}};

  StoreTest() {
    if (GetParam() == "sqlite") {
      file_.emplace(scratch_ / "test.db", server::sqlite::File::Use::serve);
      real_store_ = server::sqlite::open_store(*file_, server::sqlite::Durability::crash);
      real_reader_ = server::sqlite::open_reader(*file_);
    } else if (GetParam() != "memory") {
      database_.emplace(service_.emplace().url(), server::postgres::Database::Use::serve);
      real_reader_ = open_reader(*database_);
      if (GetParam() == "postgres") join(server::postgres::Deployment::alone);
    }
  }

  // From here on `store` is the new node's.
  server::NodeRegistry& join(
      server::postgres::Deployment deployment = server::postgres::Deployment::cluster) {
    if (!database_) return members_.emplace_back(memory_);
    server::postgres::Member member = server::postgres::join(*database_, deployment, [] {});
    earlier_stores_.push_back(std::exchange(real_store_, std::move(member.store)));
    return *member.registry;
  }

  // As after a crash. The other stores keep nothing that a restart would lose.
  void restart() {
    if (GetParam() != "postgres") return;
    real_store_.reset();
    join(server::postgres::Deployment::alone);
  }

  // To PostgreSQL.
  [[nodiscard]] auto connect() const { return database_->connect(std::chrono::seconds{30}); }

  // To either real database.
  [[nodiscard]] server::UpkeepConnection connect_for_upkeep() const {
    return file_ ? server::UpkeepConnection::to(*file_) : server::UpkeepConnection::to(*database_);
  }

  server::Store& store() { return real_store_ ? *real_store_ : memory_; }
  server::StoreReader& reader() { return real_reader_ ? *real_reader_ : memory_; }

  template <class Work>
  auto committed(Work work) {
    store().begin();
    auto value = work();
    store().commit();
    return value;
  }

  PlayerId player(const std::string& name, bool bot = false) {
    return committed([&] { return store().add_player(name, name + "'s hash", bot, today); })
        .value();
  }

  StoredMatch opened(const std::string& id, PlayerId first, PlayerId second) {
    auto opening = parsed<server::stored::Opening>(
        "{info: {id: '" + id + "', rated: true, rules_version: 1, players: [{}, {}]}}");
    *opening.mutable_info()->mutable_rules() = wire::to_wire(*make_rules({.mode = Mode::battle}));
    opening.set_seed("seed");
    opening.mutable_info()->set_seed_commitment(sha256("seed"));
    opening.set_house_level(second == PlayerId::house ? 1 : 0);
    for (const PlayerId who : {first, second}) opening.add_players(static_cast<std::int64_t>(who));
    return committed([&] { return server::transactions::open_match(store(), opening, today); });
  }

  v1::Result won_by_first(StoredMatch match) {
    match.result = parsed<v1::Result>("{winner: 0, reason: 5, scores: [0, 0]}");
    match.result->set_seed("seed");
    return committed([&] { return server::transactions::finish_match(store(), match, today); })
        .result;
  }

  void append(const StoredMatch& match, std::size_t offset, const std::string& log) {
    server::Batch batch;
    batch.add({match.number, offset, log, std::make_shared<Unheard>()});
    batch.commit(store());
  }

  static server::stored::Batch parts(const StoredMatch& match, std::size_t offset,
                                     const std::string& log) {
    server::stored::Batch batch;
    server::stored::Batch::Part& part = *batch.add_parts();
    part.set_match(match.number);
    part.set_offset(offset);
    part.set_log(log);
    return batch;
  }

  void save(const StoredMatch& match, std::size_t offset, const std::string& log) {
    committed([&] { return store().save_parts(match.number, parts(match, offset, log)), 0; });
  }

  template <class Answer>
  Answer asked(const std::string& target) {
    const auto route = server::net::parse_route(server::net::Target::parse(target).value());
    return parsed<Answer>(server::net::answer(*route, {reader(), games_, today}).body);
  }

 private:
  Scratch scratch_;
  server::FinishedGames games_;
  MemoryStore memory_;
  std::list<MemoryStore::Member> members_;
  std::optional<server::sqlite::File> file_;
  std::optional<Postgres> service_;
  std::optional<server::postgres::Database> database_;
  std::vector<std::unique_ptr<server::Store>> earlier_stores_;
  std::unique_ptr<server::Store> real_store_;
  std::unique_ptr<server::StoreReader> real_reader_;
};

}  // namespace tilebout::testing

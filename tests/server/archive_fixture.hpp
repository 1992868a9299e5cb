#pragma once

#include "server/store/upkeep_connection.hpp"
#include "tests/server/store_fixture.hpp"
#include "tests/support/logged_match.hpp"

namespace tilebout::testing {

// A real store with true matches in it, and a second connection, as the upkeep has.
class ArchiveTest : public StoreTest {
 protected:
  StoredMatch begun(const std::string& id, WallTime when = today, const std::string& series = "",
                    std::uint32_t place = 0) {
    ++games_made_;
    auto opening =
        opening_for(id, all_modes.at(games_made_ % all_modes.size()), {ada, bob}, games_made_);
    if (!series.empty()) {
      opening.mutable_info()->mutable_series()->set_id(series);
      opening.mutable_info()->mutable_series()->set_first_to(2);
      server::stored::Terms::Place& where = *opening.mutable_terms()->mutable_place();
      where.set_kind("series");
      where.set_event(series);
      where.set_number(place);
    }
    return committed([&] { return server::transactions::open_match(store(), opening, when); });
  }

  StoredMatch finish(StoredMatch match, WallTime when = today) {
    moves_made += play_to_the_end(match, match.number);
    committed([&] { return server::transactions::finish_match(store(), match, when); });
    return match;
  }

  // With a cache of its own, so that the answer comes from the rows.
  server::net::HttpReply reply_for(const std::string& target) {
    server::FinishedGames games;
    const auto route =
        server::net::parse_route(server::net::Target::parse("/api/v1/" + target).value());
    return server::net::answer(*route, {reader(), games, today});
  }

  Words column(const char* sql) {
    Words all;
    for (const auto rows = db().query(sql); rows->next();) all.emplace_back(rows->bytes(0));
    return all;
  }

  [[nodiscard]] server::sql::Connection& db() const { return *upkeep.db; }

  const server::UpkeepConnection upkeep = connect_for_upkeep();
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  int moves_made = 0;

 private:
  std::uint64_t games_made_ = 0;
};

}  // namespace tilebout::testing

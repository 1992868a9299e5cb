#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/store/sql.hpp"

// The three tables of tournaments, for the store, the reader and the operator alike. Store and
// StoreReader say what each of these does.
namespace tilebout::server::sql::tournaments {

[[nodiscard]] StoredTournament add(Connection& db, const StoredTournament& tournament);
void save(Connection& db, const TournamentChange& change);

[[nodiscard]] std::optional<StoredTournament> find(Connection& db, std::string_view id);
[[nodiscard]] std::vector<StoredTournament> unfinished(Connection& db);
[[nodiscard]] std::vector<StoredTournament> list(Connection& db, const TournamentQuery& query);

// For the operator. False if there is no such tournament.
[[nodiscard]] bool cancel(Connection& db, std::string_view id, WallTime now);

// Its first row, and that player's entry if there is one.
[[nodiscard]] std::optional<StoredTournament> with_entry_of(Connection& db, PlayerId player,
                                                            std::string_view id);

}  // namespace tilebout::server::sql::tournaments

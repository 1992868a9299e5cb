#pragma once

#include <cstdint>
#include <string>

#include "server/store/postgres_database.hpp"

namespace tilebout::server::postgres {

struct Imported {
  std::int64_t players = 0;
  std::int64_t matches = 0;
};

// Copies all of a SQLite file, in one transaction, into a database that has no player and no match.
// No server may be using either. Throws StartupError or StoreError.
Imported import_file(const std::string& path, const Database& database);

}  // namespace tilebout::server::postgres

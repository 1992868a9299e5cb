#pragma once

#include <memory>

#include "server/store/packing.hpp"
#include "server/store/postgres_database.hpp"
#include "server/store/sqlite_file.hpp"

namespace tilebout::server {

// A connection that is set up for many small transactions beside live play.
struct UpkeepConnection {
  std::unique_ptr<sql::Connection> db;
  sql::Packing::WithEachWrite with_each_packed_log;

  // The file outlives the result. Throws StoreError.
  [[nodiscard]] static UpkeepConnection to(const sqlite::File& file);

  // It connects when it is first used.
  [[nodiscard]] static UpkeepConnection to(const postgres::Database& database);
};

}  // namespace tilebout::server

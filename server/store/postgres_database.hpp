#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "server/store/postgres.hpp"

namespace tilebout::server::postgres {

[[nodiscard]] bool is_url(std::string_view database);

// A database that is known to have a schema that this release can use. The constructor throws
// StartupError if it cannot be reached, or has another.
class Database {
 public:
  enum class Use : std::uint8_t {
    serve,  // Creates or migrates the schema. Any number of nodes may do so at once.
    visit,
    inspect,  // Takes an older schema as it is.
  };

  Database(std::string url, Use use);

  // Unlike that of any other database, even a restored copy of this one. Fit for a NATS subject.
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] std::unique_ptr<Connection> connect(std::chrono::seconds patience) const {
    return std::make_unique<Connection>(url_, patience);
  }

 private:
  std::string url_;
  std::string name_;
};

enum class Deployment : std::uint8_t { alone, cluster };

// Until the connection ends, keeps out whoever must not share the database with a server in such
// company. Throws StoreError if one of those is there already.
void take_place(Connection& db, Deployment deployment);

// Marks the schema as too new for version 0.1.0, which would take a packed log for a damaged one.
void shut_out_release_1(sql::Connection& db);

}  // namespace tilebout::server::postgres

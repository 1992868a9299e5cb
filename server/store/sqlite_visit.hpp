#pragma once

#include <string>

#include "server/store/sqlite_file.hpp"

namespace tilebout::server::sqlite {

// An operator's way into the file, beside a running server or not. Throws StartupError.
class Visit {
 public:
  explicit Visit(const std::string& path);

  // It overwrites what it deletes.
  [[nodiscard]] Connection& connection() { return db_; }

  // Writes a consistent copy, live matches included. Never replaces a file.
  void back_up(const std::string& to);

 private:
  File file_;
  Connection db_;
};

}  // namespace tilebout::server::sqlite

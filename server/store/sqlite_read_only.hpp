#pragma once

#include <filesystem>
#include <string>

#include "server/store/sqlite_file.hpp"

namespace tilebout::server::sqlite {

// A way to read the file, beside a running server or not, that changes no byte of it or of its
// write-ahead log, and makes no file. The schema may be an older one. Throws StartupError or
// StoreError.
class ReadOnlyVisit {
 public:
  explicit ReadOnlyVisit(const std::string& path);

  [[nodiscard]] Connection& connection() { return db_; }
  [[nodiscard]] std::int64_t schema_version() const { return schema_version_; }

  // Reads every page.
  void require_sound_pages();

  // Where nobody had the file open, it is read with no lock, since that would need a new file.
  // This fails if what was read may be wrong because a writer came meanwhile.
  void require_undisturbed() const;

 private:
  File file_;
  std::filesystem::path real_path_;
  bool takes_locks_;
  std::filesystem::file_time_type written_at_;
  Connection db_;
  std::int64_t schema_version_ = 0;
};

}  // namespace tilebout::server::sqlite

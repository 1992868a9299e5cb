#include "server/store/sqlite_read_only.hpp"

#include <algorithm>

#include "proto/text.hpp"

namespace tilebout::server::sqlite {
namespace {

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const char letter : path.string()) {
    const bool is_special = std::string_view{"%?#"}.find(letter) != std::string_view::npos;
    uri += is_special ? '%' + wire::to_hex({&letter, 1}) : std::string{letter};
  }
  return uri;
}

// Even a connection that only reads would make the write-ahead log and its index, or build the
// index anew. So a file that nobody has open is read past SQLite's locks, with the index in memory.
const char* terms_without_locks(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::exists(path.string() + "-wal", error) ? "?vfs=unix-none" : "?immutable=1";
}

}  // namespace

ReadOnlyVisit::ReadOnlyVisit(const std::string& path)
    : file_(path, File::Use::inspect),
      real_path_(std::filesystem::canonical(path)),
      takes_locks_(file_.is_open_elsewhere()),
      written_at_(std::filesystem::last_write_time(real_path_)),
      db_(Connection::ReadOnly{uri_of(real_path_) +
                               (takes_locks_ ? "" : terms_without_locks(real_path_))},
          std::chrono::seconds{30}) {
  db_.checkpoint_on_close(false);
  if (!takes_locks_) db_.run_script("PRAGMA locking_mode = EXCLUSIVE");
  schema_version_ = file_.known_version_in(db_);
}

void ReadOnlyVisit::require_sound_pages() {
  const auto rows = db_.query("PRAGMA quick_check(1)");
  std::string finding{rows->next() ? rows->bytes(0) : ""};
  std::ranges::replace(finding, '\n', ' ');
  if (finding != "ok") throw StoreError{"its file is damaged: " + finding};
}

void ReadOnlyVisit::require_undisturbed() const {
  if (takes_locks_ || std::filesystem::last_write_time(real_path_) == written_at_) return;
  throw StoreError{"something began to write to it meanwhile; run this again"};
}

}  // namespace tilebout::server::sqlite

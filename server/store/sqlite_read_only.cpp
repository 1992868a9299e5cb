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

}  // namespace

ReadOnlyVisit::ReadOnlyVisit(const std::string& path)
    : file_(path, File::Use::inspect),
      real_path_(std::filesystem::canonical(path)),
      takes_locks_(has_beside_it("-wal") && has_beside_it("-shm")),
      written_at_(std::filesystem::last_write_time(real_path_)) {
  schema_version_ = file_.known_version_in(*connect());
}

// Even a connection that only reads makes the log and its index if they are missing. With exclusive
// locking it keeps the index in memory, and "unix-none" makes that lock do nothing.
std::unique_ptr<Connection> ReadOnlyVisit::connect() const {
  const char* terms = takes_locks_            ? "?readonly_shm=1"
                      : has_beside_it("-wal") ? "?vfs=unix-none"
                                              : "?immutable=1";
  auto db = std::make_unique<Connection>(Connection::ReadOnly{uri_of(real_path_) + terms},
                                         std::chrono::seconds{30});
  db->checkpoint_on_close(false);
  if (!takes_locks_) db->run_script("PRAGMA locking_mode = EXCLUSIVE");
  return db;
}

void ReadOnlyVisit::require_sound_pages() const {
  const auto db = connect();
  const auto rows = db->query("PRAGMA quick_check(1)");
  std::string finding{rows->next() ? rows->bytes(0) : ""};
  std::ranges::replace(finding, '\n', ' ');
  if (finding != "ok") throw StoreError{"its file is damaged: " + finding};
}

void ReadOnlyVisit::require_undisturbed() const {
  if (takes_locks_ || std::filesystem::last_write_time(real_path_) == written_at_) return;
  throw StoreError{"something began to write to it meanwhile; run this again"};
}

bool ReadOnlyVisit::has_beside_it(const char* suffix) const {
  std::error_code error;
  return std::filesystem::exists(real_path_.string() + suffix, error);
}

}  // namespace tilebout::server::sqlite

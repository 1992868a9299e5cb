#include "server/store/sqlite_file.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "server/core/base/startup_error.hpp"
#include "server/core/base/tokens.hpp"
#include "server/store/sqlite_schema.hpp"

namespace tilebout::server::sqlite {
namespace {

constexpr std::string_view sqlite_magic{"SQLite format 3\0", 16};
constexpr std::size_t application_id_offset = 68;

// Only its owner may read it: it holds the seeds of live matches and the key to guests' tokens.
int open_file(const std::string& path, File::Use use) {
  if (use == File::Use::inspect) return ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  return ::open(path.c_str(), O_RDWR | O_CLOEXEC | (use == File::Use::serve ? O_CREAT : 0), 0600);
}

std::string last_system_error() { return std::generic_category().message(errno); }

void migrate(Connection& connection, std::int64_t from) {
  sql::Transaction transaction{connection};
  for (std::int64_t version = from; version < schema_version; ++version) {
    connection.run_script(migrations.at(version));
  }
  if (from == 0) {
    connection.run("INSERT INTO secrets VALUES ('guests', ?)", sql::Blob{secure_random_bytes(32)});
  }
  connection.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    application_id, schema_version));
  transaction.commit();
}

}  // namespace

File::Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

File::File(std::string path, Use use) : path_(std::move(path)), descriptor_(open_file(path_, use)) {
  if (descriptor_.number() < 0) refuse(last_system_error());
  if (use == Use::serve && ::flock(descriptor_.number(), LOCK_EX | LOCK_NB) != 0) {
    refuse(errno == EWOULDBLOCK ? "it is in use by another tilebout-server" : last_system_error());
  }
  check_header(use);
  if (use == Use::inspect) return;
  try {
    check_schema(use);
  } catch (const StoreError& error) {
    refuse(error.what());
  }
}

// With a write-ahead log, each connection keeps a read lock on the file until it closes.
bool File::is_open_elsewhere() const {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  return ::fcntl(descriptor_.number(), F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

void File::write_out() const noexcept { ::fdatasync(descriptor_.number()); }

void File::refuse(const std::string& why) const {
  throw StartupError{fmt::format("cannot use the database {}: {}", path_, why)};
}

// By hand, because SQLite would leave files of its own beside a stranger's database.
void File::check_header(Use use) const {
  std::array<char, application_id_offset + 4> header{};
  const auto size = ::pread(descriptor_.number(), header.data(), header.size(), 0);
  if (size < 0) refuse(last_system_error());
  if (size == 0 && use == Use::serve) return;
  if (!std::string_view{header.data(), header.size()}.starts_with(sqlite_magic)) {
    refuse("it is not a Tilebout database, nor any SQLite database");
  }
  std::uint32_t id = 0;
  for (std::size_t i = application_id_offset; i < header.size(); ++i) {
    id = id << 8 | static_cast<unsigned char>(header.at(i));
  }
  if (id != application_id) refuse("it is not a Tilebout database, but another program's");
}

std::int64_t File::known_version_in(Connection& connection) const {
  const std::int64_t version = connection.integer("PRAGMA user_version").value_or(0);
  if (version < 0 || version > schema_version) {
    refuse(fmt::format("its schema has version {}, from a newer release; this one knows up to {}",
                       version, schema_version));
  }
  return version;
}

void File::check_schema(Use use) const {
  Connection connection{path_, std::chrono::seconds{5}};
  connection.checkpoint_on_close(false);
  const std::int64_t version = known_version_in(connection);
  if (use == Use::visit) {
    if (version < schema_version) refuse("its schema is older: start this release's server once");
    return;
  }
  if (version < schema_version) migrate(connection, version);
  // After the first migration, so that the application id is in the file itself and not its log.
  connection.run("PRAGMA journal_mode = WAL");
}

}  // namespace tilebout::server::sqlite

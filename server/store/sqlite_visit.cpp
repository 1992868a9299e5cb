#include "server/store/sqlite_visit.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/core/base/startup_error.hpp"

namespace tilebout::server::sqlite {

Visit::Visit(const std::string& path)
    : file_(path, File::Use::visit), db_(path, std::chrono::seconds{30}) {
  db_.run_script("PRAGMA secure_delete = ON");
}

void Visit::back_up(const std::string& to) {
  namespace fs = std::filesystem;
  const auto fail = [&](const std::string& why) {
    throw StartupError{"cannot write the backup " + to + ": " + why};
  };
  std::error_code error;
  if (fs::exists(to, error)) fail("the file exists already");

  // Under another name until it is whole. mkstemp makes it private, as the database is.
  std::string partial = fs::absolute(to).string() + ".partial-XXXXXX";
  const int descriptor = ::mkstemp(partial.data());
  if (descriptor < 0) fail(std::generic_category().message(errno));
  std::string cause;
  try {
    db_.run("VACUUM INTO ?", partial);
    if (::fsync(descriptor) != 0) cause = std::generic_category().message(errno);
  } catch (const StoreError& failure) {
    cause = failure.what();
  }
  ::close(descriptor);
  if (cause.empty()) fs::rename(partial, to, error);
  if (error) cause = error.message();
  if (cause.empty()) return;
  fs::remove(partial, error);
  fail(cause);
}

}  // namespace tilebout::server::sqlite

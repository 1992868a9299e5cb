#include "client/core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <random>
#include <thread>

#include "client/core/descriptor.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

namespace fs = std::filesystem;

Failure system_failure(std::string_view verb, std::string_view name, int code) {
  return Failure{
      fmt::format("cannot {} {}: {}", verb, name, std::generic_category().message(code))};
}

void make_private_folders(const fs::path& folder) {
  fs::path so_far;
  for (const fs::path& part : folder) {
    so_far /= part;
    if (::mkdir(so_far.c_str(), 0700) != 0 && errno != EEXIST) {
      throw system_failure("make the folder", so_far.string(), errno);
    }
  }
}

// Both give the draft the file's name, and return false with the cause in `errno`.
using Publish = bool (*)(const char* draft, const char* path);

bool replacing(const char* draft, const char* path) { return ::rename(draft, path) == 0; }

// FAT and some network drives have no links.
bool unless_taken(const char* draft, const char* path) {
  if (::link(draft, path) == 0) {
    ::unlink(draft);
    return true;
  }
  if (errno == EEXIST) return false;
  if (::access(path, F_OK) != 0) return replacing(draft, path);
  errno = EEXIST;
  return false;
}

// So that a new name outlives a power cut. Not every file system can do it.
void sync_folder_of(const fs::path& path) {
  const int number = ::open((path.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (number >= 0) ::fsync(Descriptor{number}.number());
}

// False if the name is taken, and `publish` minds that.
bool write_whole(const fs::path& path, mode_t mode, Publish publish,
                 const std::function<void(std::ostream&)>& write) {
  std::error_code ignored;
  if (fs::is_other(path, ignored)) {
    throw Failure{fmt::format("cannot write {}: it is not an ordinary file", path.string())};
  }
  const std::string draft = fmt::format("{}.{:08x}", path.string(), std::random_device{}());
  const int number = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (number < 0) throw system_failure("write", path.string(), errno);
  const Descriptor file{number};
  std::ofstream out{draft, std::ios::binary};
  write(out);
  out.close();
  if (out && ::fsync(number) == 0 && publish(draft.c_str(), path.c_str())) return true;
  const int cause = errno;
  ::unlink(draft.c_str());
  if (cause == EEXIST && publish == unless_taken) return false;
  throw system_failure("write", path.string(), cause);
}

int open_lock_file(const fs::path& path) {
  make_private_folders(path.parent_path());
  const int number = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (number < 0) throw system_failure("write", path.string(), errno);
  return number;
}

}  // namespace

std::ifstream open_to_read(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  if (!file) throw system_failure("read", path.string(), errno);
  if (fs::is_directory(path)) throw system_failure("read", path.string(), EISDIR);
  return file;
}

std::string read_text(const fs::path& path) {
  std::ifstream file = open_to_read(path);
  return read_text(file, path.string());
}

std::string read_text(std::istream& in, std::string_view name) {
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  while (in && bytes.size() <= max_file_bytes) {
    bytes.append(chunk.data(), in.read(chunk.data(), chunk.size()).gcount());
  }
  if (bytes.size() > max_file_bytes) throw Failure{fmt::format("{} is over 256 MiB", name)};
  if (in.bad()) throw system_failure("read", name, errno);
  return wire::plain_text(bytes);
}

std::string read_text_if_there(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (status.type() == fs::file_type::not_found) return {};
  if (fs::is_other(status)) {
    throw Failure{fmt::format("cannot read {}: it is not an ordinary file", path.string())};
  }
  return read_text(path);
}

void write_private(const fs::path& path, std::string_view text) {
  make_private_folders(path.parent_path());
  write_whole(path, 0600, replacing, [&](std::ostream& out) { out << text; });
  sync_folder_of(path);
}

bool create_private(const fs::path& path, std::string_view text) {
  make_private_folders(path.parent_path());
  const bool made = write_whole(path, 0600, unless_taken, [&](std::ostream& out) { out << text; });
  sync_folder_of(path);
  return made;
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  write_whole(path, 0666, replacing, write);
}

void check_writable(const fs::path& path) {
  if (fs::is_directory(path)) throw system_failure("write", path.string(), EISDIR);
  if (::access((fs::absolute(path).parent_path() / ".").c_str(), W_OK) != 0) {
    throw system_failure("write", path.string(), errno);
  }
}

FileLock::FileLock(const fs::path& path)
    : name_(path.string()), file_(open_lock_file(name_ + ".lock")) {}

bool FileLock::try_lock() {
  if (::flock(file_.number(), LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  throw system_failure("lock", name_, errno);
}

void FileLock::lock() {
  constexpr std::chrono::milliseconds pause{5};
  constexpr int most_tries = 400;
  for (int tries = 1; !try_lock(); ++tries) {
    if (tries == most_tries) throw Failure{"another program keeps " + name_ + " locked"};
    std::this_thread::sleep_for(pause);
  }
}

fs::path config_folder() {
  const auto variable = [](const char* name) {
    const char* value = ::secure_getenv(name);
    return fs::path{value == nullptr ? "" : value};
  };
  if (const fs::path set = variable("XDG_CONFIG_HOME"); set.is_absolute()) return set / "tilebout";
  if (const fs::path home = variable("HOME"); !home.empty()) return home / ".config" / "tilebout";
  throw Failure{"there is no config folder: neither XDG_CONFIG_HOME nor HOME is set"};
}

}  // namespace tilebout::client

#include "client/core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <random>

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

void replace_file(const fs::path& path, mode_t mode,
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
  if (out && ::fsync(number) == 0 && ::rename(draft.c_str(), path.c_str()) == 0) return;
  const int cause = errno;
  ::unlink(draft.c_str());
  throw system_failure("write", path.string(), cause);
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

void write_private(const fs::path& path, std::string_view text) {
  make_private_folders(path.parent_path());
  replace_file(path, 0600, [&](std::ostream& out) { out << text; });
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  replace_file(path, 0666, write);
}

void check_writable(const fs::path& path) {
  if (fs::is_directory(path)) throw system_failure("write", path.string(), EISDIR);
  if (::access((fs::absolute(path).parent_path() / ".").c_str(), W_OK) != 0) {
    throw system_failure("write", path.string(), errno);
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

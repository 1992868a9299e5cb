#include "client/core/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

#include "client/core/failure.hpp"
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

}  // namespace

std::string read_text(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  if (!file) throw system_failure("read", path.string(), errno);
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
  std::string draft = path.string() + ".XXXXXX";
  const int file = ::mkstemp(draft.data());
  if (file < 0) throw system_failure("write", path.string(), errno);
  errno = ENOSPC;  // What a short write means.
  const bool saved = ::write(file, text.data(), text.size()) == std::ssize(text) &&
                     ::fsync(file) == 0 && ::rename(draft.c_str(), path.c_str()) == 0;
  const int cause = errno;
  ::close(file);
  if (saved) return;
  ::unlink(draft.c_str());
  throw system_failure("write", path.string(), cause);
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

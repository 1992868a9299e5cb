#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

#include "client/core/descriptor.hpp"

// All of these throw Failure.
namespace tilebout::client {

// Many times the longest replay that a paced match can give.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

// Without a byte-order mark, as UTF-8, and with LF at the ends of lines.
[[nodiscard]] std::string read_text(const std::filesystem::path& path);
[[nodiscard]] std::string read_text(std::istream& in, std::string_view name);

// Empty if there is no such file. It must be an ordinary one.
[[nodiscard]] std::string read_text_if_there(const std::filesystem::path& path);

// Replaces the file whole or not at all. It, and any folder made for it, is for its owner only.
void write_private(const std::filesystem::path& path, std::string_view text);

// The same, but if the file is there it is left alone, and the answer is false.
[[nodiscard]] bool create_private(const std::filesystem::path& path, std::string_view text);

[[nodiscard]] std::ifstream open_to_read(const std::filesystem::path& path);

// Replaces an ordinary file whole or not at all, with what `write` writes.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

// For what takes long to make: finds out now whether `write_file` could put it there.
void check_writable(const std::filesystem::path& path);

// Keeps programs from changing one file at the same time, once it is locked and until it is
// destroyed or its program ends. The lock is on a second file, since the first is replaced.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);

  // False if another has it.
  [[nodiscard]] bool try_lock();

  // Waits two seconds at most, since the other program may have been suspended.
  void lock();

 private:
  std::string name_;
  Descriptor file_;
};

// $XDG_CONFIG_HOME/tilebout, or else ~/.config/tilebout.
[[nodiscard]] std::filesystem::path config_folder();

}  // namespace tilebout::client

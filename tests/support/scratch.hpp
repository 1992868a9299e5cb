#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "engine/check.hpp"

namespace tilebout::testing {

// A folder that is removed with all that is in it.
class Scratch {
 public:
  Scratch() : path_(std::filesystem::temp_directory_path() / "tilebout-test-XXXXXX") {
    TILEBOUT_CHECK(::mkdtemp(path_.data()) != nullptr);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ + "/" + name; }

  // Returns the file's path.
  std::string write(const std::string& name,
                    const std::string& bytes) const {  // NOLINT(*nodiscard)
    std::ofstream{*this / name, std::ios::binary} << bytes;
    return *this / name;
  }

 private:
  std::string path_;
};

inline std::string contents_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream{path, std::ios::binary}.rdbuf();
  return bytes.str();
}

// As Notepad's "Unicode" and PowerShell's > save ASCII text.
inline std::string as_utf16(const std::string& text) {
  std::string bytes = "\xff\xfe";
  for (const char letter : text) bytes += std::string{letter} + '\0';
  return bytes;
}

}  // namespace tilebout::testing

#include "client/bot/shell.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <sstream>

namespace tilebout::client {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view{"_-./"}.find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string{text};
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string{letter};
  return word + "'";
}

bool shell_knows(const std::string& word) {
  if (word == "exec") return true;
  const char* path = ::secure_getenv("PATH");
  std::istringstream folders{path == nullptr ? "/usr/bin:/bin" : path};
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (::access((std::filesystem::path{folder} / word).c_str(), X_OK) == 0) return true;
  }
  return false;
}

}  // namespace tilebout::client

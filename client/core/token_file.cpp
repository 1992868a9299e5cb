#include "client/core/token_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "proto/text.hpp"

namespace tilebout::client {

std::string as_file_name(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789._-";
  std::string name;
  for (const char letter : wire::lower_case(text)) {
    name += plain.find(letter) != std::string_view::npos ? std::string{letter}
                                                         : "%" + wire::to_hex({&letter, 1});
  }
  return name;
}

std::filesystem::path usual_token_path(const Address& server, std::string_view name) {
  const std::string host = server.host == "localhost" ? "127.0.0.1" : server.host;
  return config_folder() / "tokens" /
         as_file_name(host + "_" + std::to_string(server.port) + server.prefix) /
         (as_file_name(name) + ".token");
}

std::string load_token(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return {};
  std::istringstream text{read_text(path)};
  std::string token;
  std::string more;
  const auto is_foreign = [](char letter) { return letter < ' ' || letter > '~'; };
  if (text >> token >> more || std::ranges::any_of(token, is_foreign)) {
    throw Failure{path.string() + " is no token file: it should hold one token and nothing else"};
  }
  return token;
}

void save_token(const std::filesystem::path& path, std::string_view token) {
  write_private(path, std::string{token} + "\n");
}

void check_token_can_be_saved(const std::filesystem::path& path) {
  const std::filesystem::path trial = path.string() + ".trial-" + std::to_string(::getpid());
  write_private(trial, "\n");
  std::filesystem::remove(trial);
}

}  // namespace tilebout::client

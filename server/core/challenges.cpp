#include "server/core/challenges.hpp"

namespace tilebout::server {
namespace {

// No vowels, so a code spells no word. Of signs that look alike (O 0, I 1, S 5) there is none,
// and of letters that sound alike (B D P T V, M N, J K) there is one.
constexpr std::string_view code_alphabet = "FHKLMQRTWXY234679";

}  // namespace

std::string Challenges::code_from(std::string_view random) {
  std::string code;
  for (const char byte : random) {
    code += code_alphabet[static_cast<unsigned char>(byte) % code_alphabet.size()];
  }
  return code;
}

bool Challenges::is_code(std::string_view text) {
  return text.size() == code_length && text.find_first_not_of(code_alphabet) == std::string::npos;
}

std::string Challenges::tidy(std::string_view typed) {
  std::string code;
  for (const char letter : typed) {
    if (std::string_view{" -\t\r\n"}.find(letter) != std::string_view::npos) continue;
    code += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return code;
}

bool Challenges::open(const std::string& code, PlayerId host, const Rules& rules) {
  return by_code_.emplace(code, Challenge{host, rules}).second;
}

Challenge Challenges::close(const std::string& code) {
  host_returned(code);
  return std::move(by_code_.extract(code).mapped());
}

Challenge* Challenges::find(const std::string& code) {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? nullptr : &found->second;
}

void Challenges::host_left(const std::string& code, Instant now) {
  Challenge& challenge = by_code_.at(code);
  challenge.expires_at = now + life_without_host;
  expiries_.emplace(*challenge.expires_at, challenge.host);
}

void Challenges::host_returned(const std::string& code) {
  Challenge& challenge = by_code_.at(code);
  if (challenge.expires_at) expiries_.erase({*challenge.expires_at, challenge.host});
  challenge.expires_at.reset();
}

std::optional<Instant> Challenges::next_expiry() const {
  if (expiries_.empty()) return std::nullopt;
  return expiries_.begin()->first;
}

std::optional<PlayerId> Challenges::expired_host(Instant now) const {
  if (expiries_.empty() || expiries_.begin()->first > now) return std::nullopt;
  return expiries_.begin()->second;
}

}  // namespace tilebout::server

#include "server/core/base/codes.hpp"

namespace tilebout::server::codes {
namespace {

// No vowels, so a code spells no word. Of signs that look alike (O 0, I 1, S 5) there is none,
// and of letters that sound alike (B D P T V, M N, J K) there is one.
constexpr std::string_view alphabet = "FHKLMQRTWXY234679";

}  // namespace

std::string from_random(std::string_view random) {
  std::string code;
  for (const char byte : random)
    code += alphabet[static_cast<unsigned char>(byte) % alphabet.size()];
  return code;
}

bool is_code(std::string_view text) {
  return text.size() == length && text.find_first_not_of(alphabet) == std::string::npos;
}

std::string tidy(std::string_view typed) {
  std::string code;
  for (const char sign : typed) {
    if (sign >= 'a' && sign <= 'z') code += static_cast<char>(sign - 'a' + 'A');
    if ((sign >= 'A' && sign <= 'Z') || (sign >= '0' && sign <= '9')) code += sign;
  }
  return code;
}

}  // namespace tilebout::server::codes

#include "client/console/lobby_input.hpp"

#include <cctype>

#include "client/core/invitation_wording.hpp"

namespace tilebout::console {
namespace {

constexpr std::size_t longest_input = 300;  // It may be a whole link.

}  // namespace

void LobbyInput::type(Key pressed) {
  if (pressed == Key::backspace && !text_.empty()) text_.pop_back();
  if (pressed < key(' ') || text_.size() >= longest_input) return;
  const int letter = static_cast<int>(pressed);
  text_ += static_cast<char>(what_ == Of::code ? std::toupper(letter) : letter);
}

std::string LobbyInput::value() const {
  return what_ == Of::code ? client::code_in(text_) : client::name_in(text_);
}

Line LobbyInput::prompt() const {
  const std::string label = what_ == Of::code ? "Your friend's code or link: " : "Challenge whom? ";
  return {label + text_ + "_", styles::accent};
}

std::string LobbyInput::keys() const {
  return what_ == Of::code ? "enter: see the invitation   esc: back"
                           : "enter: challenge   esc: back";
}

}  // namespace tilebout::console

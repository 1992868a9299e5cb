#pragma once

#include <string>

#include "client/console/match_view.hpp"

namespace tilebout::console {

// A line that is being typed in the lobby.
class LobbyInput {
 public:
  enum class Of : std::uint8_t { code, name };

  explicit LobbyInput(Of what) : what_(what) {}

  // A letter or a backspace. Any other key does nothing.
  void type(Key pressed);

  [[nodiscard]] Of what() const { return what_; }

  // The code or the name in what was typed. It may be empty.
  [[nodiscard]] std::string value() const;

  [[nodiscard]] Line prompt() const;
  [[nodiscard]] std::string keys() const;

 private:
  Of what_;
  std::string text_;
};

}  // namespace tilebout::console

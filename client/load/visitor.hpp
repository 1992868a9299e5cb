#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace tilebout::load {

// What one connection of a crowd says and understands. It does no I/O, and knows no time.
class Visitor {
 public:
  enum class State : std::uint8_t {
    arriving,  // Not yet let in.
    seeking,   // Will have moves to make.
    resting,
    to_move,
    moved,    // And has had no answer.
    leaving,  // Wants a new connection.
  };

  using Say = std::function<void(std::string_view message)>;

  virtual ~Visitor() = default;

  // The first words on each connection.
  virtual void greet(const Say& say) = 0;

  // True if the visitor's move was made. Throws client::Failure to give up the connection.
  virtual bool hear(std::string_view message, const Say& say) = 0;

  // Only when it is to move.
  virtual void move(const Say& say) = 0;

  // Several times a second.
  virtual void look_around(const Say& /*say*/) {}

  [[nodiscard]] virtual State state() const = 0;
};

}  // namespace tilebout::load

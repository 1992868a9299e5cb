#pragma once

#include <utility>
#include <variant>

#include "engine/check.hpp"

namespace tilebout {

// A value, or the expected reason why there is none. A subset of C++23's std::expected.
template <class Value, class Error>
class [[nodiscard]] Result {
 public:
  Result(Value value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }

  const Value& operator*() const& { return *present(std::get_if<0>(&state_)); }
  Value& operator*() & { return *present(std::get_if<0>(&state_)); }
  Value operator*() && { return std::move(**this); }
  const Value* operator->() const { return &**this; }
  Value* operator->() { return &**this; }

  [[nodiscard]] const Error& error() const { return *present(std::get_if<1>(&state_)); }

 private:
  template <class T>
  static T* present(T* alternative) {
    TILEBOUT_CHECK(alternative != nullptr);
    return alternative;
  }

  std::variant<Value, Error> state_;
};

}  // namespace tilebout

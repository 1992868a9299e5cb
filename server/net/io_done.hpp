#pragma once

#include <concepts>
#include <memory>

#include "server/net/asio.hpp"

namespace tilebout::server::net {

// The handler of a read or a write, whatever its type. Beast's cannot be copied, as std::function
// would need, and to assign an `any_completion_handler` overflows the stack in Boost 1.81.
class IoDone {
 public:
  IoDone() = default;

  template <class Handler>
  requires(!std::same_as<Handler, IoDone>) IoDone(Handler handler)
      : held_(std::make_unique<Held<Handler>>(std::move(handler))) {}

  explicit operator bool() const { return held_ != nullptr; }

  // This is empty by the time that the handler runs.
  void operator()(ErrorCode error, std::size_t size) {
    std::exchange(held_, nullptr)->call(error, size);
  }

 private:
  struct AnyHeld {
    virtual ~AnyHeld() = default;
    virtual void call(ErrorCode error, std::size_t size) = 0;
  };

  template <class Handler>
  struct Held final : AnyHeld {
    explicit Held(Handler&& given) : handler(std::move(given)) {}
    void call(ErrorCode error, std::size_t size) override { handler(error, size); }

    Handler handler;
  };

  std::unique_ptr<AnyHeld> held_;
};

}  // namespace tilebout::server::net

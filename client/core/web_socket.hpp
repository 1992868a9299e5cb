#pragma once

#include <boost/asio/io_context.hpp>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "client/core/address.hpp"

namespace tilebout::client {

// One binary WebSocket to a server's /ws. Not public. Everything runs on the context's one thread.
class WebSocket {
 public:
  struct Handlers {
    // Reading goes on when it returns true, and otherwise after `read_on`.
    std::function<bool(std::string_view frame)> on_frame;

    // Once, and not after `close`.
    std::function<void(std::string cause)> on_lost;

    // Optional. With it a quiet server is pinged, and this hears when it stops and starts
    // answering.
    std::function<void(bool silent)> on_silence;
  };

  static std::shared_ptr<WebSocket> open(boost::asio::io_context& io, const Address& server,
                                         Handlers handlers);

  virtual ~WebSocket() = default;

  // May be called before the socket is open.
  virtual void send(std::string message) = 0;
  virtual void read_on() = 0;

  // After what was sent.
  virtual void close() = 0;
};

}  // namespace tilebout::client

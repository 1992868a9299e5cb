#pragma once

#include <boost/asio/ssl/context.hpp>
#include <memory>
#include <mutex>
#include <string>

namespace tilebout::server::net {

// The server's certificate and key. Thread-safe.
class Certificate {
 public:
  // Both throw StartupError with the cause. A failed reload keeps what was there.
  Certificate(std::string chain_path, std::string key_path);
  void reload();

  [[nodiscard]] std::shared_ptr<boost::asio::ssl::context> current() const;

 private:
  std::string chain_path_;
  std::string key_path_;
  mutable std::mutex mutex_;
  std::shared_ptr<boost::asio::ssl::context> context_;
};

}  // namespace tilebout::server::net

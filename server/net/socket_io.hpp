#pragma once

#include <boost/asio/ssl/context.hpp>
#include <memory>
#include <optional>
#include <string>

#include "server/net/asio.hpp"

// Reads and writes that never wait, on a socket that somebody else owns and watches.
namespace tilebout::server::net {

// It did `size` bytes, or failed, or is to be made again once the socket is ready as `awaited`.
struct Attempt {
  std::size_t size = 0;
  ErrorCode error;
  std::optional<Socket::wait_type> awaited;
  bool may_have_more = false;  // Of a read: there may be input that no new event will tell of.
};

[[nodiscard]] Attempt read_from(int socket, asio::mutable_buffer room);
[[nodiscard]] Attempt write_to(int socket, asio::const_buffer bytes);

// OpenSSL works on the socket itself, and has a buffer only while a record is in it. Asio's own TLS
// stream keeps about 100 KB for the life of a connection.
//
// An attempt reads the socket at most once, so a peer that never stops sending cannot keep a
// thread.
class TlsSession {
 public:
  TlsSession(int socket, std::shared_ptr<asio::ssl::context> context);
  TlsSession(const TlsSession&) = delete;
  TlsSession& operator=(const TlsSession&) = delete;

  [[nodiscard]] Attempt handshake();
  [[nodiscard]] Attempt read(asio::mutable_buffer room);

  // All of them or none. After none, the next attempt must be with the same bytes.
  [[nodiscard]] Attempt write(asio::const_buffer bytes);

  // Replaces the bytes by their records, which the caller is to send. Until it says that it has,
  // OpenSSL is kept from writing to the socket. False if the session has failed.
  [[nodiscard]] bool encrypt(std::string& bytes);
  void note_records_sent() { records_are_out_ = false; }

  [[nodiscard]] bool has_buffered_input() const;

 private:
  template <class Call>
  Attempt attempt(Call call);

  static const BIO_METHOD* socket_method();
  static int receive(BIO* bio, char* bytes, int room);
  static int send(BIO* bio, const char* bytes, int count);

  std::shared_ptr<asio::ssl::context> context_;  // Outlives a reload.
  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  int socket_;
  std::string* records_ = nullptr;  // During `encrypt`.
  bool records_are_out_ = false;
  bool may_read_ = false;
  bool socket_may_have_more_ = true;
};

}  // namespace tilebout::server::net

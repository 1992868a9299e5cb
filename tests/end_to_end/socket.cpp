#include "tests/end_to_end/socket.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <system_error>

#include "proto/text.hpp"
#include "tests/end_to_end/process.hpp"

namespace tilebout::testing {
namespace {

sockaddr_in loopback(const std::string& host, int port) {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port))};
  TILEBOUT_CHECK(host.starts_with("127.") &&
                 ::inet_pton(AF_INET, host.c_str(), &address.sin_addr) == 1);
  return address;
}

sockaddr* any(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

std::size_t big_endian(const std::string& bytes) {
  std::size_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace

Socket::Socket(int port, const std::string& from, std::optional<int> receive_buffer)
    : descriptor_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval timeout{patience.count()};
  const int yes = 1;
  ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  ::setsockopt(descriptor_, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  ::setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  ::setsockopt(descriptor_, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &yes, sizeof yes);
  if (receive_buffer) {
    ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &*receive_buffer, sizeof *receive_buffer);
  }
  sockaddr_in here = loopback(from, 0);
  sockaddr_in there = loopback("127.0.0.1", port);
  if (::bind(descriptor_, any(here), sizeof here) != 0 ||
      ::connect(descriptor_, any(there), sizeof there) != 0) {
    const int cause = errno;
    ::close(descriptor_);
    throw std::system_error{cause, std::generic_category(), "connect"};
  }
}

Socket::~Socket() { ::close(descriptor_); }

bool Socket::write(const std::string& bytes) const {
  return ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string Socket::read(std::size_t count) const {
  std::string bytes;
  while (bytes.size() < count) {
    std::string chunk(std::min<std::size_t>(count - bytes.size(), 1 << 16), '\0');
    const auto got = ::recv(descriptor_, chunk.data(), chunk.size(), 0);
    if (got < 0 && errno == EAGAIN) throw std::runtime_error{"the server says nothing"};
    if (got <= 0) break;
    bytes.append(chunk, 0, got);
  }
  return bytes;
}

std::string Socket::read_through(const std::string& mark) const {
  std::string bytes;
  while (!bytes.ends_with(mark)) {
    std::string ahead(1'024, '\0');
    const auto got = ::recv(descriptor_, ahead.data(), ahead.size(), MSG_PEEK);
    if (got < 0 && errno == EAGAIN) throw std::runtime_error{"the server says nothing"};
    if (got <= 0) break;
    const std::size_t at = (bytes + ahead.substr(0, got)).find(mark);
    bytes += read(at == std::string::npos ? got : at + mark.size() - bytes.size());
  }
  return bytes;
}

HttpAnswer read_answer(const Socket& socket) {
  HttpAnswer answer{.head = socket.read_through("\r\n\r\n")};
  if (!answer.head.ends_with("\r\n\r\n")) return answer;
  answer.status = std::stoi(answer.head.substr(9));
  const std::string field = "content-length: ";
  if (const auto at = wire::lower_case(answer.head).find(field); at != std::string::npos) {
    answer.body = socket.read(std::stoul(answer.head.substr(at + field.size())));
  }
  return answer;
}

HttpAnswer answer_to(int port, const std::string& request, const std::string& from) {
  const Socket socket{port, from};
  socket.write(request);
  return read_answer(socket);
}

HttpAnswer get(int port, const std::string& target) {
  return answer_to(port, "GET " + target + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
}

std::string upgrade_request(const std::string& more_fields) {
  return "GET /ws HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
         more_fields + "\r\n";
}

// A socket that is bound and never listens keeps out no server that sets SO_REUSEADDR, as all do.
int reserve_port() {
  const int descriptor = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  ::setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  sockaddr_in address = loopback("127.0.0.1", 0);
  socklen_t size = sizeof address;
  TILEBOUT_CHECK(::bind(descriptor, any(address), size) == 0);
  ::getsockname(descriptor, any(address), &size);
  return ntohs(address.sin_port);
}

void await_port(int port) {
  wait_until("a listener on port " + std::to_string(port),
             [&] { return failure_of([&] { Socket{port}; }) == "nothing thrown"; });
}

// Masked with zeros, which leaves the payload as it is.
std::string frame(Opcode opcode, const std::string& payload, bool last) {
  TILEBOUT_CHECK(payload.size() < 1 << 16);
  std::string bytes{static_cast<char>((last ? 0x80 : 0) | static_cast<int>(opcode))};
  if (payload.size() < 126) {
    bytes += static_cast<char>(0x80 | payload.size());
  } else {
    bytes += {'\xfe', static_cast<char>(payload.size() >> 8), static_cast<char>(payload.size())};
  }
  return bytes + std::string(4, '\0') + payload;
}

RemotePlayer::RemotePlayer(int port, const Way& way)
    : socket_(port, way.from, way.receive_buffer), form_(way.form) {
  socket_.write(upgrade_request(way.more_fields));
  const HttpAnswer answer = read_answer(socket_);
  if (answer.status != 101) throw std::runtime_error{std::to_string(answer.status) + answer.body};
}

void RemotePlayer::say(const std::string& json) {
  socket_.write(form_ == wire::Form::json
                    ? frame(Opcode::text, json)
                    : frame(Opcode::binary, parsed<v1::ClientMessage>(json).SerializeAsString()));
}

std::string RemotePlayer::next() {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (unread_.empty()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error{"the server sends only pings"};
    }
    const auto [opcode, payload] = next_frame();
    if (opcode == Opcode::close) {
      socket_.write(frame(Opcode::close, ""));
      return "closed";
    }
    if (opcode == Opcode::ping) socket_.write(frame(Opcode::pong, payload));
    if (opcode == Opcode::ping || opcode == Opcode::pong) continue;
    EXPECT_EQ(opcode, form_ == wire::Form::json ? Opcode::text : Opcode::binary);
    v1::ServerFrame messages;
    if (opcode == Opcode::text) messages = parsed<v1::ServerFrame>(payload);
    EXPECT_TRUE(opcode == Opcode::text || messages.ParseFromString(payload));
    unread_.assign(messages.messages().begin(), messages.messages().end());
  }
  hear(unread_.front());
  unread_.pop_front();
  return gist_of(all().back());
}

std::string RemotePlayer::ask(const std::string& json) {
  say(json);
  return next();
}

void RemotePlayer::await(const std::string& gist) {
  for (std::string heard;
       heard != gist && !(heard.starts_with(gist + ":") && heard != "snapshot:held");) {
    heard = next();
    if (heard == "closed" && gist != heard) throw std::runtime_error{"closed before " + gist};
  }
}

void RemotePlayer::move_and_wait() {
  if (!position().can_move(seat())) return;
  move();
  for (bool answered = false; !answered;) {
    if (next() == "closed") throw std::runtime_error{"closed before the answer to a move"};
    const v1::ServerMessage& message = all().back();
    answered = message.has_move_rejected() || message.has_match_ended() ||
               (message.delta().move_id() > 0 && message.delta().seat() == wire::to_wire(seat()));
  }
}

std::pair<Opcode, std::string> RemotePlayer::next_frame() {
  const std::string head = socket_.read(2);
  if (head.size() < 2) return {Opcode::close, ""};
  EXPECT_EQ(head[0] & 0xf0, 0x80) << "a frame is broken, or in pieces";
  std::size_t size = head[1] & 0x7f;
  if (size >= 126) size = big_endian(socket_.read(size == 126 ? 2 : 8));
  const std::string payload = socket_.read(size);
  if (payload.size() < size) return {Opcode::close, ""};
  bytes_heard_ += payload;
  return {static_cast<Opcode>(head[0] & 0x0f), payload};
}

}  // namespace tilebout::testing

// The baseline: a bare epoll WebSocket relay, with no game and no storage. Connections are paired
// as they come, and each message is answered with 24 bytes to both of the pair. It listens on
// loopback only, and trusts its clients to send each message whole.

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <span>
#include <utility>
#include <vector>

#include "engine/check.hpp"
#include "proto/web_socket_frames.hpp"

namespace tilebout::wire {
namespace {

constexpr std::size_t answer_bytes = 24;

std::string upgrade_for(std::string_view request) {
  constexpr std::string_view field = "Sec-WebSocket-Key: ";
  const std::size_t at = request.find(field);
  TILEBOUT_CHECK(at != std::string_view::npos);
  const std::string salted =
      std::string{request.substr(at + field.size(), 24)} + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(), digest.data());
  std::array<unsigned char, 29> accept{};
  EVP_EncodeBlock(accept.data(), digest.data(), digest.size());
  return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
         "Sec-WebSocket-Accept: " +
         std::string{accept.begin(), accept.end() - 1} + "\r\n\r\n";
}

class Relay {
 public:
  Relay() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* any = reinterpret_cast<sockaddr*>(&address);
    TILEBOUT_CHECK(::bind(listener_, any, size) == 0 && ::listen(listener_, SOMAXCONN) == 0);
    ::getsockname(listener_, any, &size);
    watch(listener_);
    std::cout << "listening on http://127.0.0.1:" << ntohs(address.sin_port) << std::endl;
  }

  [[noreturn]] void run() {
    for (std::array<epoll_event, 256> events{};;) {
      const int count = ::epoll_wait(epoll_, events.data(), events.size(), -1);
      for (const epoll_event& event : std::span{events}.first(std::max(count, 0))) {
        event.data.fd == listener_ ? accept() : serve(event.data.fd);
      }
    }
  }

 private:
  static constexpr int nobody = -1;

  void watch(int socket) const {
    epoll_event event{EPOLLIN, {.fd = socket}};
    ::epoll_ctl(epoll_, EPOLL_CTL_ADD, socket, &event);
  }

  void accept() {
    const int socket = ::accept4(listener_, nullptr, nullptr, SOCK_NONBLOCK);
    TILEBOUT_CHECK(socket >= 0);
    const int yes = 1;
    ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    partners_.resize(std::max<std::size_t>(partners_.size(), socket + 1));
    partners_[socket] = nobody;
    watch(socket);
  }

  void serve(int socket) {
    const auto size = ::recv(socket, input_.data(), input_.size(), 0);
    if (size <= 0) return static_cast<void>(::close(socket));
    std::string_view bytes{input_.data(), static_cast<std::size_t>(size)};
    if (bytes.starts_with("GET ")) return welcome(socket, bytes);

    while (const auto frame = take_frame(bytes)) {
      std::array<char, answer_bytes> answer{};
      for (std::size_t i = 0; i < std::min(frame->payload.size(), answer.size()); ++i) {
        answer[i] = static_cast<char>(frame->payload[i] ^ frame->mask[i % 4]);
      }
      output_.clear();
      append_frame(Opcode::binary, {answer.data(), answer.size()}, false, output_);
      send(socket, output_);
      if (partners_[socket] != nobody) send(partners_[socket], output_);
    }
  }

  void welcome(int socket, std::string_view request) {
    send(socket, upgrade_for(request));
    if (unpaired_ == nobody) {
      unpaired_ = socket;
      return;
    }
    partners_[socket] = unpaired_;
    partners_[std::exchange(unpaired_, nobody)] = socket;
  }

  static void send(int socket, std::string_view bytes) {
    ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  int epoll_ = ::epoll_create1(0);
  int listener_ = ::socket(AF_INET, SOCK_STREAM, 0);
  std::vector<int> partners_;
  int unpaired_ = nobody;
  std::array<char, 4'096> input_{};
  std::string output_;
};

}  // namespace
}  // namespace tilebout::wire

int main() { tilebout::wire::Relay{}.run(); }

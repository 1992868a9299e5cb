#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "server/net/account_routes.hpp"
#include "server/net/gateway.hpp"
#include "server/net/route.hpp"
#include "server/net/tls.hpp"
#include "server/net/unread_answers.hpp"

namespace tilebout::server::net {

// What a connection holds for as long as it is open.
struct Admission {
  IpAddress peer{};
  Claim slot;
  Claim address;                     // Behind a proxy, null until the request says whose it is.
  std::optional<HttpReply> refusal;  // It was let in only to be told this.
};

// What the connections of one port share: who may come in, and what they can ask. Thread-safe.
class Site : public std::enable_shared_from_this<Site> {
 public:
  // Connections that are open only to hear why they are refused. Past that they are just closed.
  static constexpr int max_being_refused = 256;

  using Respond = std::function<void(HttpReply)>;

  // The public port or, given `scraped`, the port that serves those metrics and no players.
  Site(const GatewaySettings& settings, const Session::Environment& environment,
       reviews::Reviews& reviews, const PrometheusMetrics* scraped = nullptr);

  [[nodiscard]] const GatewaySettings& settings() const { return settings_; }
  [[nodiscard]] const Session::Environment& environment() const { return environment_; }
  [[nodiscard]] bool has_players() const { return scraped_ == nullptr; }
  [[nodiscard]] std::optional<Certificate>& certificate() { return certificate_; }

  [[nodiscard]] UnreadAnswers& unread_answers() { return unread_answers_; }
  [[nodiscard]] bool stopping() const { return stopping_; }

  // Nothing if the socket is to be closed at once.
  [[nodiscard]] std::optional<Admission> admit(const IpAddress& peer);

  // Nothing if the connection may become a WebSocket.
  [[nodiscard]] std::optional<HttpReply> refuse_upgrade(Admission& admission, const Origin& origin);

  // Counts a request, and gives nothing if it may be served.
  [[nodiscard]] std::optional<HttpReply> refuse_request(const Target& target,
                                                        const Origin& origin) const;

  // Calls `respond` once, on any thread, or perhaps never if `client` expires.
  void get(const Target& target, const Origin& origin, std::weak_ptr<const void> client,
           const Respond& respond) const;

  // The same for the one target that takes a file.
  void post(std::shared_ptr<const std::string> file, const Origin& origin,
            std::weak_ptr<const void> client, const Respond& respond) const;

  // The same for a player's own account.
  void call(const AccountCall& call, const Origin& origin, const Respond& respond) const;

  void add(const std::shared_ptr<Link>& link);
  void remove(const Link* link);
  void stop() { stopping_ = true; }
  void close_all(std::chrono::milliseconds patience);

 private:
  [[nodiscard]] Claim take_slot(std::atomic<int>& taken, int limit);
  [[nodiscard]] HttpReply readiness() const;

  const GatewaySettings& settings_;
  const Session::Environment& environment_;
  reviews::Reviews& reviews_;
  const AccountService accounts_{environment_.context, environment_.authenticator};
  const PrometheusMetrics* scraped_;
  std::optional<Certificate> certificate_;
  UnreadAnswers unread_answers_{environment_.context.limits, environment_.context.metrics};
  std::atomic<int> connections_ = 0;
  std::atomic<int> being_refused_ = 0;
  std::atomic<bool> stopping_ = false;

  std::mutex mutex_;
  std::condition_variable emptied_;
  std::unordered_map<const Link*, std::weak_ptr<Link>> links_;
};

}  // namespace tilebout::server::net

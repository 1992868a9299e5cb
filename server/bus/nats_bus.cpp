#include "server/bus/nats_bus.hpp"

#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "proto/text.hpp"
#include "server/bus/nats_call.hpp"
#include "server/core/base/startup_error.hpp"

namespace tilebout::server::bus {
namespace {

// In milliseconds. A node must be back well within a lease of the others.
constexpr int reconnect_wait = 200;
constexpr int connect_timeout = 1'000;
constexpr int write_timeout = 1'000;
constexpr int last_flush_timeout = 300;
constexpr int ping_interval = 1'000;
constexpr int max_pings_unanswered = 2;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

// The library puts a place in its source before the cause.
std::string_view last_cause(natsStatus status) {
  const char* last = nats_GetLastError(nullptr);
  std::string_view cause = last != nullptr ? last : natsStatus_GetText(status);
  if (const auto end = cause.find("): "); cause.starts_with('(') && end != std::string_view::npos) {
    cause.remove_prefix(end + 3);
  }
  return cause;
}

void require(natsStatus status, const std::string& subject = "cannot use NATS") {
  if (status != NATS_OK) throw StartupError{subject + ": " + wire::printable(last_cause(status))};
}

// The library gives no cause for a file that it cannot open.
const char* readable(const std::string& path, const std::string& flag) {
  if (std::ifstream{path}) return path.c_str();
  const std::string cause = std::generic_category().message(errno);
  throw StartupError{"cannot use " + flag + " " + path + ": " + cause};
}

void add_security(natsOptions* options, const NatsSettings& settings, const NatsServers& servers) {
  if (servers.tls || !settings.ca_file.empty() || !settings.cert_file.empty()) {
    require(natsOptions_SetSecure(options, true));
  }
  if (!settings.ca_file.empty()) {
    require(natsOptions_LoadCATrustedCertificates(options, readable(settings.ca_file, "--nats-ca")),
            "cannot use --nats-ca");
  }
  if (!settings.cert_file.empty()) {
    require(natsOptions_LoadCertificatesChain(options, readable(settings.cert_file, "--nats-cert"),
                                              readable(settings.key_file, "--nats-key")),
            "cannot use --nats-cert and --nats-key");
  }
  if (!servers.password.empty()) {
    require(natsOptions_SetUserInfo(options, servers.user.c_str(), servers.password.c_str()));
  } else if (!servers.user.empty()) {
    require(natsOptions_SetToken(options, servers.user.c_str()));
  }
}

// The library takes a signature whose first byte is zero for an empty text, and sends none (seen in
// nats.c 3.4). NATS would then refuse the credentials. So that attempt is failed with these words
// instead, and the next one has another nonce to sign.
constexpr const char* unsendable_signature = "this signature cannot be sent";

// The library asks for both each time that it connects, and frees what it is given.
void add_credentials(natsOptions* options, NatsCredentials& credentials) {
  const auto give_jwt = [](char** jwt, char** /*error*/, void* whose) {
    *jwt = ::strdup(static_cast<const NatsCredentials*>(whose)->jwt.c_str());
    return *jwt != nullptr ? NATS_OK : NATS_NO_MEMORY;
  };
  const auto sign = [](char** error, unsigned char** signature, int* size, const char* nonce,
                       void* whose) {
    const natsStatus status =
        nats_Sign(static_cast<const NatsCredentials*>(whose)->seed.c_str(), nonce, signature, size);
    if (status != NATS_OK || **signature != 0) return status;
    const Owned<void> dropped{std::exchange(*signature, nullptr), std::free};
    *error = ::strdup(unsendable_signature);
    return NATS_ERR;
  };
  require(
      natsOptions_SetUserCredentialsCallbacks(options, give_jwt, &credentials, sign, &credentials));
}

void add_persistence(natsOptions* options) {
  require(natsOptions_SetTimeout(options, connect_timeout));
  require(natsOptions_SetMaxReconnect(options, -1));
  require(natsOptions_SetReconnectWait(options, reconnect_wait));
  require(natsOptions_SetReconnectJitter(options, reconnect_wait / 2, reconnect_wait / 2));
  require(natsOptions_SetPingInterval(options, ping_interval));
  require(natsOptions_SetMaxPingsOut(options, max_pings_unanswered));
  require(natsOptions_SetWriteDeadline(options, write_timeout));
  require(natsOptions_SetDisconnectedCB(
      options,
      [](natsConnection* connection, void* /*nothing*/) {
        if (!natsConnection_IsClosed(connection)) spdlog::warn("the connection to NATS is lost");
      },
      nullptr));
  require(natsOptions_SetReconnectedCB(
      options, [](natsConnection* /*which*/, void* /*nothing*/) { spdlog::info("NATS is back"); },
      nullptr));
  require(natsOptions_SetErrorHandler(
      options,
      [](natsConnection* /*which*/, natsSubscription* /*any*/, natsStatus status,
         void* /*nothing*/) { spdlog::warn("NATS reports: {}", natsStatus_GetText(status)); },
      nullptr));
}

// `credentials` is filled in, and must outlive the connection.
Owned<natsConnection> connect(const NatsSettings& settings, NatsCredentials& credentials) {
  const NatsServers servers = servers_in(settings.urls);
  natsOptions* made = nullptr;
  require(natsOptions_Create(&made));
  const Owned<natsOptions> options{made, natsOptions_Destroy};

  std::vector<const char*> urls;
  urls.reserve(servers.urls.size());
  for (const std::string& url : servers.urls) urls.push_back(url.c_str());
  require(natsOptions_SetServers(made, urls.data(), static_cast<int>(urls.size())));
  require(natsOptions_SetName(made, "tilebout-server"));
  // Packets are batches already, and the library would hold each for a millisecond.
  require(natsOptions_SetSendAsap(made, true));
  add_security(made, settings, servers);
  if (!settings.credentials_file.empty()) {
    credentials = read_credentials(settings.credentials_file);
    add_credentials(made, credentials);
  }
  add_persistence(made);

  natsConnection* connection = nullptr;
  natsStatus status = natsConnection_Connect(&connection, made);
  while (status != NATS_OK && last_cause(status).ends_with(unsendable_signature)) {
    status = natsConnection_Connect(&connection, made);
  }
  require(status, "cannot connect to NATS");
  return {connection, natsConnection_Destroy};
}

class Subscription {
 public:
  Subscription(natsConnection* connection, const std::string& subject, NatsBus::Receiver receiver)
      : receiver_(std::move(receiver)) {
    natsSubscription* made = nullptr;
    require(natsConnection_Subscribe(&made, connection, subject.c_str(), deliver, this));
    handle_.reset(made);
    const auto end = [](void* self) { static_cast<Subscription*>(self)->ended_.set_value(); };
    require(natsSubscription_SetOnCompleteCB(made, end, this));
  }

  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;

  ~Subscription() {
    const NatsCall call{"leaving"};
    const std::future<void> ended = ended_.get_future();
    natsSubscription_Unsubscribe(handle_.get());
    ended.wait();
  }

 private:
  static void deliver(natsConnection* /*which*/, natsSubscription* /*ours*/, natsMsg* message,
                      void* self) {
    static_cast<Subscription*>(self)->pass_on({message, natsMsg_Destroy});
  }

  // The library wakes a thread to free a message, so many are freed together.
  void pass_on(Owned<natsMsg> message) {
    constexpr std::size_t most_bytes_unfreed = 16 << 10;
    const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(message.get()));
    receiver_({natsMsg_GetData(message.get()), size});
    unfreed_.push_back(std::move(message));
    bytes_unfreed_ += size + 1;
    if (bytes_unfreed_ < most_bytes_unfreed) return;
    unfreed_.clear();
    bytes_unfreed_ = 0;
  }

  NatsBus::Receiver receiver_;
  std::vector<Owned<natsMsg>> unfreed_;
  std::size_t bytes_unfreed_ = 0;
  std::promise<void> ended_;
  Owned<natsSubscription> handle_{nullptr, natsSubscription_Destroy};
};

}  // namespace

// Publishing can block, so it has a thread.
class NatsBus::Parts {
 public:
  Parts(const NatsSettings& settings, const std::string& cluster, std::function<void()> on_closed)
      : connection_(connect(settings, credentials_)),
        prefix_("tilebout." + cluster + "."),
        on_closed_(std::move(on_closed)) {}

  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  // The last packets tell the others that this node has left. Waiting for the server's answer also
  // puts our last write before the library's own, which it makes over TLS with no lock.
  ~Parts() {
    publisher_ = {};
    natsConnection_FlushTimeout(connection_.get(), last_flush_timeout);
  }

  std::shared_ptr<void> listen(NodeId node, Receiver receiver) {
    const NatsCall call{"subscribing to"};
    return std::make_shared<Subscription>(connection_.get(), subject_of(node), std::move(receiver));
  }

  void send(NodeId to, std::string packet) {
    std::unique_lock lock{mutex_};
    if (waiting_bytes_ + packet.size() > max_waiting_bytes) return;
    waiting_bytes_ += packet.size();
    waiting_.emplace_back(to, std::move(packet));
    lock.unlock();
    filled_.notify_one();
  }

 private:
  // The library's threads and memory, which it would otherwise leave to the end of the process.
  struct Library {
    Library() { require(nats_Open(-1)); }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { nats_CloseAndWait(write_timeout); }
  };

  [[nodiscard]] std::string subject_of(NodeId node) const { return prefix_ + std::to_string(node); }

  // A node sends to itself with each renewal of its lease, so a stalled reconnection soon shows
  // here.
  [[nodiscard]] bool is_closed() const {
    const NatsCall call{"reconnecting to"};
    return natsConnection_IsClosed(connection_.get());
  }

  void publish_until(const std::stop_token& stop) {
    for (std::vector<std::pair<NodeId, std::string>> packets;; packets.clear()) {
      std::unique_lock lock{mutex_};
      if (!filled_.wait(lock, stop, [this] { return !waiting_.empty(); })) return;
      packets.swap(waiting_);
      waiting_bytes_ = 0;
      lock.unlock();
      if (is_closed()) {
        spdlog::error("NATS has closed the connection for good");
        return on_closed_();
      }
      for (const auto& [to, packet] : packets) {
        const NatsCall call{"sending to"};
        if (natsConnection_Status(connection_.get()) != NATS_CONN_STATUS_CONNECTED) break;
        natsConnection_Publish(connection_.get(), subject_of(to).c_str(), packet.data(),
                               static_cast<int>(packet.size()));
      }
    }
  }

  NatsCredentials credentials_;
  Library library_;
  Owned<natsConnection> connection_;
  const std::string prefix_;
  const std::function<void()> on_closed_;
  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::vector<std::pair<NodeId, std::string>> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::jthread publisher_{[this](const std::stop_token& stop) { publish_until(stop); }};
};

NatsBus::NatsBus(const NatsSettings& settings, const std::string& cluster,
                 std::function<void()> on_closed) {
  const NatsCall call{"connecting to"};
  parts_ = std::make_unique<Parts>(settings, cluster, std::move(on_closed));
}

NatsBus::~NatsBus() {
  const NatsCall call{"leaving"};
  parts_.reset();
}

std::shared_ptr<void> NatsBus::listen(NodeId node, Receiver receiver) {
  return parts_->listen(node, std::move(receiver));
}

void NatsBus::send(NodeId to, std::string packet) { parts_->send(to, std::move(packet)); }

void check_settings(const NatsSettings& settings) {
  const NatsServers servers = servers_in(settings.urls);
  natsOptions* made = nullptr;
  require(natsOptions_Create(&made));
  const Owned<natsOptions> options{made, natsOptions_Destroy};
  add_security(made, settings, servers);
  if (settings.credentials_file.empty()) return;
  static_cast<void>(read_credentials(settings.credentials_file));
}

}  // namespace tilebout::server::bus

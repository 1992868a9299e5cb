#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/cluster/exchange.hpp"
#include "server/core/context.hpp"

namespace tilebout::server::cluster {

// The way into a node's own strand, from any thread. Once the node is gone, errands are dropped.
class Hatch {
 public:
  Hatch() = default;
  explicit Hatch(std::weak_ptr<Mailbox<Errand>> node) : node_(std::move(node)) {}

  void post(Errand errand) const {
    if (const auto node = node_.lock()) node->post(std::move(errand));
  }

  // A callback that carries on in the node.
  template <class Then>
  [[nodiscard]] auto wrap(Then then) const {
    return carry_on_in(node_, std::move(then));
  }

  // Runs the errand when its last copy is gone.
  [[nodiscard]] Ticket ticket(Errand errand) const {
    return {nullptr, [hatch = *this, errand = std::move(errand)](const void* /*nothing*/) {
              hatch.post(errand);
            }};
  }

 private:
  std::weak_ptr<Mailbox<Errand>> node_;
};

// Stands in for a room or a lobby: what is posted here is handled on the node's strand.
template <class Message>
class Proxy final : public Mailbox<Message> {
 public:
  Proxy(Hatch hatch, std::function<void(Message)> handle)
      : deliver_(hatch.wrap(std::move(handle))) {}

  void post(Message&& message) override { deliver_(std::move(message)); }

 private:
  std::function<void(Message)> deliver_;
};

// What the parts of a node share. All of them run on its strand.
struct Office {
  const Context& context;
  Registry& registry;
  Exchange exchange;
  Hatch hatch;
  Instant now;
  std::vector<Errand> retries;  // Of writes that failed by themselves. Run with the next pulse.

  // Each begins a letter.
  Letter& about_visitor(NodeId to, std::uint64_t visitor) {
    Letter& letter = exchange.write_to(to);
    letter.set_visitor(visitor);
    return letter;
  }

  Letter& about_stay(NodeId to, std::uint64_t stay) {
    Letter& letter = exchange.write_to(to);
    letter.set_stay(stay);
    return letter;
  }

  Letter& about_match(NodeId to, const std::string& id) {
    Letter& letter = exchange.write_to(to);
    letter.set_match_id(id);
    return letter;
  }

  // Makes a client's request fit for a letter, or says why it cannot go in one.
  [[nodiscard]] std::optional<v1::Error> screen(v1::ClientMessage& request) const {
    // They could fill the line, or be nested too deep for their parcel to be read.
    request.DiscardUnknownFields();
    if (exchange.release().needed_for(request) <= exchange.oldest_release()) return std::nullopt;
    return make_error(v1::ERROR_CODE_UNAVAILABLE,
                      "that is new, and works once all of this server's nodes are upgraded");
  }

  // Runs `work` in a transaction until it is stored, and then `then` here, with its value.
  template <class Work, class Then>
  void consult(Work work, Then then, Order order = Order::kept) {
    const auto on_answer = [this, work, then](auto value) {
      if (value) return then(std::move(*value));
      retries.emplace_back([this, work, then] { consult(work, then, Order::apart); });
    };
    context.storage.write(
        Patience::lasting, [&to = registry, work](Store& store) { return work(to, store); },
        hatch.wrap(on_answer), order);
  }
};

}  // namespace tilebout::server::cluster

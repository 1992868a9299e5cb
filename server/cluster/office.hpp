#pragma once

#include <functional>
#include <memory>
#include <utility>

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

  // Runs `work` in a transaction until it is stored, and then `then` here, with its value.
  template <class Work, class Then>
  void consult(Work work, Then then) {
    context.storage.write(
        Patience::endless, [&to = registry, work](Store& /*whose*/) { return work(to); },
        hatch.wrap([then](auto value) { then(std::move(value.value())); }));
  }
};

}  // namespace tilebout::server::cluster

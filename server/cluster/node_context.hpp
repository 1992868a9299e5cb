#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/cluster/peers.hpp"
#include "server/core/runtime/context.hpp"

namespace tilebout::server::cluster {

// The way into a node's own strand, from any thread. Once the node is gone, tasks are dropped.
class NodeStrand {
 public:
  NodeStrand() = default;
  explicit NodeStrand(std::weak_ptr<Mailbox<Task>> node) : node_(std::move(node)) {}

  void post(Task task) const {
    if (const auto node = node_.lock()) node->post(std::move(task));
  }

  // A callback that carries on in the node.
  template <class Then>
  [[nodiscard]] auto wrap(Then then) const {
    return carry_on_in(node_, std::move(then));
  }

  // Runs the task when its last copy is gone.
  [[nodiscard]] Ticket ticket(Task task) const {
    return {nullptr, [strand = *this, task = std::move(task)](const void* /*nothing*/) {
              strand.post(task);
            }};
  }

 private:
  std::weak_ptr<Mailbox<Task>> node_;
};

// Stands in for a room or a lobby: what is posted here is handled on the node's strand.
template <class Message>
class Proxy final : public Mailbox<Message> {
 public:
  Proxy(const NodeStrand& strand, std::function<void(Message)> handle)
      : deliver_(strand.wrap(std::move(handle))) {}

  void post(Message&& message) override { deliver_(std::move(message)); }

 private:
  std::function<void(Message)> deliver_;
};

// What the parts of a node share. All of them run on its strand.
struct NodeContext {
  const Context& context;
  NodeRegistry& registry;
  Peers peers;
  NodeStrand strand;
  Instant now;
  std::vector<Task> retries;  // Of writes that failed by themselves. Run with the next heartbeat.

  // Each begins a message, which the caller fills in at once.
  NodeMessage& about_session(NodeId to, std::uint64_t session) {
    NodeMessage& message = peers.write_to(to);
    message.set_visitor(session);
    return message;
  }

  NodeMessage& about_stay(NodeId to, std::uint64_t stay) {
    NodeMessage& message = peers.write_to(to);
    message.set_stay(stay);
    return message;
  }

  NodeMessage& about_match(NodeId to, const std::string& id) {
    NodeMessage& message = peers.write_to(to);
    message.set_match_id(id);
    return message;
  }

  // Makes a client's request fit to be sent to another node, or says why it cannot be.
  [[nodiscard]] std::optional<v1::Error> screen(v1::ClientMessage& request) const {
    // Unknown fields could fill the channel, or be nested too deep for their packet to be read.
    request.DiscardUnknownFields();
    if (peers.release().needed_for(request) <= peers.oldest_release()) return std::nullopt;
    if (!peers.has_heard_all_earlier_nodes()) {
      return make_error(v1::ERROR_CODE_UNAVAILABLE, "this node has only just started: try again",
                        Peers::patience);
    }
    return make_error(v1::ERROR_CODE_UNAVAILABLE,
                      "that is new, and works once all of this server's nodes are upgraded");
  }

  // Runs `work` in a transaction until it is stored, and then `then` here, with its value.
  template <class Work, class Then>
  void transact(const Work& work, const Then& then, Order order = Order::kept) {
    const auto on_answer = [this, work, then](auto value) {
      if (value) return then(std::move(*value));
      retries.emplace_back([this, work, then] { transact(work, then, Order::apart); });
    };
    context.storage.write(
        Patience::lasting, [&to = registry, work](Store& store) { return work(to, store); },
        strand.wrap(on_answer), order);
  }
};

}  // namespace tilebout::server::cluster

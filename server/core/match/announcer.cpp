#include "server/core/match/announcer.hpp"

#include "proto/convert.hpp"

namespace tilebout::server {

template <class Content>
void Announcer::enqueue(Content&& content) {
  queue_.emplace_back(log_.size(), std::forward<Content>(content));
}

void Announcer::to_all(v1::ServerMessage message) { enqueue(Broadcast{std::move(message)}); }

void Announcer::to_all(wire::hot::Delta delta, Instant applied_at) {
  enqueue(Change{std::move(delta), applied_at});
}

void Announcer::to_spectators(v1::ServerMessage message) {
  enqueue(Broadcast{std::move(message), true});
}

void Announcer::to(const Viewer& viewer, v1::ServerMessage message) {
  enqueue(Reply{viewer, std::move(message)});
}

void Announcer::presence(Seat seat, bool connected) {
  std::erase_if(queue_, [&](const Item& item) {
    const auto* broadcast = std::get_if<Broadcast>(&item.content);
    if (broadcast == nullptr) return false;
    const v1::ServerMessage& message = broadcast->message;
    return message.has_presence() && !message.presence().has_name() &&
           message.presence().seat() == wire::to_wire(seat);
  });
  to_all(say::presence(seat, connected));
}

void Announcer::admit(const Viewer& viewer, bool seated) { enqueue(Listener{viewer, seated}); }

void Announcer::keep(Ticket ticket) { enqueue(std::move(ticket)); }

void Announcer::dismiss(const Viewer& viewer) {
  const auto is_for_viewer = [&](const auto* part) { return part && part->viewer == viewer; };
  std::erase_if(audience_, [&](const Listener& listener) { return is_for_viewer(&listener); });
  std::erase_if(queue_, [&](const Item& item) {
    return is_for_viewer(std::get_if<Reply>(&item.content)) ||
           is_for_viewer(std::get_if<Listener>(&item.content));
  });
}

void Announcer::jump_queue(const Announcement& announcement) const {
  for (const Listener& listener : audience_) listener.viewer.send(announcement);
  for (const Item& item : queue_) {
    if (const auto* listener = std::get_if<Listener>(&item.content)) {
      listener->viewer.send(announcement);
    }
  }
}

void Announcer::release(std::size_t stored_log_size, Instant now) {
  auto item = queue_.begin();
  for (; item != queue_.end() && item->log_size <= stored_log_size; ++item) {
    if (auto* change = std::get_if<Change>(&item->content)) {
      const bool is_move = change->delta.event.direction.has_value();
      send(std::move(change->delta), false);
      if (is_move) metrics_.move_announced(now - change->applied_at);
    } else if (auto* broadcast = std::get_if<Broadcast>(&item->content)) {
      send(std::move(broadcast->message), broadcast->spectators_only);
    } else if (auto* reply = std::get_if<Reply>(&item->content)) {
      reply->viewer.send(std::move(reply->message));
    } else if (const auto* listener = std::get_if<Listener>(&item->content)) {
      audience_.push_back(*listener);
    }
  }
  queue_.erase(queue_.begin(), item);
}

void Announcer::send(const Announcement& announcement, bool spectators_only) const {
  for (const auto& [viewer, seated] : audience_) {
    if (!seated || !spectators_only) viewer.send(announcement);
  }
}

}  // namespace tilebout::server

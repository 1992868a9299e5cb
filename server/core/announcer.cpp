#include "server/core/announcer.hpp"

#include "proto/convert.hpp"

namespace tilebout::server {

void Announcer::to_all(v1::ServerMessage message, std::optional<Instant> applied_at) {
  queue_.push_back({log_.size(), Broadcast{std::move(message), applied_at}});
}

void Announcer::to_spectators(v1::ServerMessage message) {
  queue_.push_back({log_.size(), Broadcast{std::move(message), std::nullopt, true}});
}

void Announcer::to(const Viewer& viewer, v1::ServerMessage message) {
  queue_.push_back({log_.size(), Reply{viewer, std::move(message)}});
}

void Announcer::presence(Seat seat, bool connected) {
  std::erase_if(queue_, [&](const Item& item) {
    const auto* broadcast = std::get_if<Broadcast>(&item.content);
    if (broadcast == nullptr) return false;
    const v1::ServerMessage& message = broadcast->announcement.message();
    return message.has_presence() && message.presence().seat() == wire::to_wire(seat);
  });
  to_all(say::presence(seat, connected));
}

void Announcer::admit(const Viewer& viewer, bool seated) {
  queue_.push_back({log_.size(), Listener{viewer, seated}});
}

void Announcer::keep(Ticket ticket) { queue_.push_back({log_.size(), std::move(ticket)}); }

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
    if (const auto* broadcast = std::get_if<Broadcast>(&item->content)) {
      send(*broadcast, now);
    } else if (const auto* reply = std::get_if<Reply>(&item->content)) {
      reply->viewer.send(reply->announcement);
    } else if (const auto* listener = std::get_if<Listener>(&item->content)) {
      audience_.push_back(*listener);
    }
  }
  queue_.erase(queue_.begin(), item);
}

void Announcer::send(const Broadcast& broadcast, Instant now) const {
  for (const auto& [viewer, seated] : audience_) {
    if (!seated || !broadcast.spectators_only) viewer.send(broadcast.announcement);
  }
  if (broadcast.applied_at) metrics_.move_announced(now - *broadcast.applied_at);
}

}  // namespace tilebout::server

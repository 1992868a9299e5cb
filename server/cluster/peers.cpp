#include "server/cluster/peers.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace tilebout::server::cluster {
namespace {

pb::Parcel payload_from(const std::string& bytes) {
  pb::Parcel payload;
  if (payload.ParseFromString(bytes)) return payload;
  spdlog::error("a packet from another node cannot be read, and is lost");
  return {};
}

}  // namespace

std::vector<NodeId> Peers::nodes() const {
  std::vector<NodeId> all;
  all.reserve(channels_.size());
  for (const auto& [node, channel] : channels_) all.push_back(node);
  return all;
}

bool Peers::in_touch(NodeId node) const {
  const auto channel = channels_.find(node);
  return channel != channels_.end() && channel->second.in_touch;
}

std::optional<Instant> Peers::last_heard(NodeId node) const {
  const auto channel = channels_.find(node);
  return channel != channels_.end() ? channel->second.last_heard : std::nullopt;
}

std::uint32_t Peers::oldest_release() const {
  std::uint32_t oldest = release_.number;
  for (const auto& [node, channel] : channels_) {
    if (channel.last_heard || node < self_) oldest = std::min(oldest, channel.release);
  }
  return oldest;
}

bool Peers::has_heard_all_earlier_nodes() const {
  return std::all_of(channels_.begin(), channels_.lower_bound(self_),
                     [](const auto& entry) { return entry.second.last_heard.has_value(); });
}

bool Peers::overfull() const {
  return std::ranges::any_of(
      channels_, [](const auto& entry) { return entry.second.bytes_kept > max_bytes_kept; });
}

NodeMessage& Peers::write_to(NodeId node) {
  const auto channel = channels_.find(node);
  if (channel == channels_.end()) return dropped_;
  std::deque<pb::Parcel>& unserialized = channel->second.unserialized;
  if (unserialized.empty() || unserialized.back().letters_size() == max_messages_in_a_payload) {
    unserialized.emplace_back();
  }
  unsent_ = true;
  return *unserialized.back().add_letters();
}

std::vector<NodeId> Peers::adopt(std::uint64_t version, const std::vector<NodeId>& nodes,
                                 Instant now) {
  if (version <= version_) return {};
  version_ = version;
  std::vector<NodeId> gone = this->nodes();
  for (const NodeId node : nodes) {
    if (std::erase(gone, node) > 0) continue;
    channels_[node] = node == self_
                          ? Channel{.last_heard = now, .in_touch = true, .release = release_.number}
                          : Channel{};
  }
  for (const NodeId node : gone) channels_.erase(node);
  next_heartbeat_ = now;  // To spread the news.
  return gone;
}

pb::Parcel Peers::receive(const pb::Packet& packet, Instant now) {
  pb::Parcel payload;
  const auto found = channels_.find(packet.from());
  if (found == channels_.end()) {
    // It may have no other way to learn that it is out.
    if (packet.muted()) send(packet.from(), {}, {});
    return payload;
  }
  if (packet.muted() && packet.from() != self_) return payload;
  Channel& channel = found->second;
  channel.last_heard = now;
  channel.release = std::max(packet.release(), first_release);
  note_read(channel, packet, now);

  if (packet.number() <= channel.heard) return payload;
  if (packet.number() == channel.heard + 1 && !packet.parcel().empty()) {
    ++channel.heard;
    channel.missing = false;
    payload = payload_from(packet.parcel());
  } else if (!std::exchange(channel.missing, true) && !muted_) {
    send(packet.from(), channel, {});
  }
  return payload;
}

void Peers::note_read(Channel& channel, const pb::Packet& packet, Instant now) {
  for (; channel.read < packet.heard() && !channel.kept.empty(); ++channel.read) {
    channel.bytes_kept -= channel.kept.front().size();
    if (channel.read < channel.sent) channel.bytes_under_way -= channel.kept.front().size();
    channel.kept.pop_front();
  }
  channel.sent = std::max(channel.sent, channel.read);
  // The packets that are on their way now all tell of the same gap.
  if (packet.missing() && channel.sent > channel.read && now >= channel.resend_from) {
    metrics_.packet_lost();
    channel.resend_from = now + heartbeat_interval;
    channel.sent = channel.read;
    channel.bytes_under_way = 0;
  }
  unsent_ = unsent_ || channel.sent < channel.read + channel.kept.size();
}

void Peers::mute(bool muted) {
  if (std::exchange(muted_, muted) && !muted) unsent_ = true;
}

std::deque<pb::Parcel> Peers::flush() {
  unsent_ = false;
  std::deque<pb::Parcel> own;
  for (auto& [node, channel] : channels_) {
    if (node == self_ && !muted_) {
      own = take_all(channel);
      continue;
    }
    for (; !channel.unserialized.empty(); channel.unserialized.pop_front()) {
      std::string payload = channel.unserialized.front().SerializeAsString();
      if (payload.size() <= max_payload_bytes || node == self_) {
        channel.keep(std::move(payload));
      } else {
        channel.keep_in_parts(std::move(channel.unserialized.front()));
      }
    }
    while (!muted_ && channel.sent < channel.read + channel.kept.size() &&
           channel.bytes_under_way < max_bytes_under_way) {
      const std::string& payload = channel.kept[channel.sent++ - channel.read];
      channel.bytes_under_way += payload.size();
      send(node, channel, payload);
    }
  }
  return own;
}

void Peers::Channel::keep(std::string payload) {
  bytes_kept += kept.emplace_back(std::move(payload)).size();
}

// Serialized payloads that are joined read as one payload with all their messages.
void Peers::Channel::keep_in_parts(pb::Parcel payload) {
  std::string part;
  for (NodeMessage& message : *payload.mutable_letters()) {
    pb::Parcel alone;
    *alone.add_letters() = std::move(message);
    const std::string bytes = alone.SerializeAsString();
    if (bytes.size() > max_payload_bytes) {
      // The bus would refuse it each time, and nothing behind it would ever arrive.
      spdlog::error("a message of {} bytes is too large for another node, and is lost",
                    bytes.size());
      continue;
    }
    if (part.size() + bytes.size() > max_payload_bytes) keep(std::exchange(part, {}));
    part += bytes;
  }
  if (!part.empty()) keep(std::move(part));
}

// A node's messages to itself are serialized only while it is muted, so that they count as kept.
std::deque<pb::Parcel> Peers::take_all(Channel& channel) {
  std::deque<pb::Parcel> payloads = std::exchange(channel.unserialized, {});
  for (; !channel.kept.empty(); channel.kept.pop_back()) {
    payloads.push_front(payload_from(channel.kept.back()));
  }
  channel.bytes_kept = 0;
  return payloads;
}

bool Peers::update_touch(Instant now) {
  bool changed = false;
  for (auto& [node, channel] : channels_) {
    const bool heard = channel.last_heard && now < *channel.last_heard + patience;
    if (node == self_) echoes_ = heard;
    const bool in_touch = !muted_ && (heard || node == self_);
    changed = std::exchange(channel.in_touch, in_touch) != in_touch || changed;
  }
  return changed;
}

void Peers::heartbeat(Instant now) {
  next_heartbeat_ = now + heartbeat_interval;
  for (const auto& [node, channel] : channels_) send(node, channel, {});
}

void Peers::send(NodeId to, const Channel& channel, const std::string& payload) {
  pb::Packet packet;
  packet.set_from(self_);
  packet.set_roll_version(version_);
  for (const auto& [node, other] : channels_) packet.add_nodes(node);
  packet.set_heard(channel.heard);
  packet.set_missing(channel.missing);
  packet.set_number(channel.sent);
  packet.set_parcel(payload);
  packet.set_muted(muted_);
  packet.set_release(release_.number);
  std::string bytes = packet.SerializeAsString();
  metrics_.packet_sent(bytes.size());
  bus_.send(to, std::move(bytes));
}

}  // namespace tilebout::server::cluster

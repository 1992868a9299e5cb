#include "server/cluster/exchange.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace tilebout::server::cluster {
namespace {

post::Parcel unsealed_from(const std::string& bytes) {
  post::Parcel parcel;
  if (parcel.ParseFromString(bytes)) return parcel;
  spdlog::error("a parcel of letters cannot be read, and is lost");
  return {};
}

}  // namespace

std::vector<NodeId> Exchange::nodes() const {
  std::vector<NodeId> all;
  for (const auto& [node, line] : lines_) all.push_back(node);
  return all;
}

bool Exchange::in_touch(NodeId node) const {
  const auto line = lines_.find(node);
  return line != lines_.end() && line->second.in_touch;
}

std::optional<Instant> Exchange::last_heard(NodeId node) const {
  const auto line = lines_.find(node);
  return line != lines_.end() ? line->second.last_heard : std::nullopt;
}

std::uint32_t Exchange::oldest_release() const {
  std::uint32_t oldest = release_.number;
  for (const auto& [node, line] : lines_) oldest = std::min(oldest, line.release);
  return oldest;
}

bool Exchange::overfull() const {
  return std::ranges::any_of(
      lines_, [](const auto& entry) { return entry.second.bytes_kept > max_bytes_kept; });
}

Letter& Exchange::write_to(NodeId node) {
  const auto line = lines_.find(node);
  if (line == lines_.end()) return dropped_;
  std::deque<post::Parcel>& unsealed = line->second.unsealed;
  if (unsealed.empty() || unsealed.back().letters_size() == max_letters_in_a_parcel) {
    unsealed.emplace_back();
  }
  unsent_ = true;
  return *unsealed.back().add_letters();
}

std::vector<NodeId> Exchange::adopt(std::uint64_t version, const std::vector<NodeId>& nodes,
                                    Instant now) {
  if (version <= version_) return {};
  version_ = version;
  std::vector<NodeId> gone = this->nodes();
  for (const NodeId node : nodes) {
    if (std::erase(gone, node) > 0) continue;
    lines_[node] = node == self_
                       ? Line{.last_heard = now, .in_touch = true, .release = release_.number}
                       : Line{};
  }
  for (const NodeId node : gone) lines_.erase(node);
  next_pulse_ = now;  // To spread the news.
  return gone;
}

post::Parcel Exchange::receive(const post::Packet& packet, Instant now) {
  post::Parcel parcel;
  const auto found = lines_.find(packet.from());
  if (found == lines_.end()) {
    // It may have no other way to learn that it is out.
    if (packet.muted()) send(packet.from(), {}, {});
    return parcel;
  }
  if (packet.muted() && packet.from() != self_) return parcel;
  Line& line = found->second;
  line.last_heard = now;
  line.release = std::max(packet.release(), Release::first);
  note_read(line, packet, now);

  if (packet.number() <= line.heard) return parcel;
  if (packet.number() == line.heard + 1 && !packet.parcel().empty()) {
    ++line.heard;
    line.missing = false;
    parcel = unsealed_from(packet.parcel());
  } else if (!std::exchange(line.missing, true) && !muted_) {
    send(packet.from(), line, {});
  }
  return parcel;
}

void Exchange::note_read(Line& line, const post::Packet& packet, Instant now) {
  for (; line.read < packet.heard() && !line.kept.empty(); ++line.read) {
    line.bytes_kept -= line.kept.front().size();
    if (line.read < line.sent) line.bytes_under_way -= line.kept.front().size();
    line.kept.pop_front();
  }
  line.sent = std::max(line.sent, line.read);
  // The packets that are on their way now all tell of the same gap.
  if (packet.missing() && line.sent > line.read && now >= line.resend_from) {
    metrics_.packet_lost();
    line.resend_from = now + pulse_interval;
    line.sent = line.read;
    line.bytes_under_way = 0;
  }
  unsent_ = unsent_ || line.sent < line.read + line.kept.size();
}

void Exchange::mute(bool muted) {
  if (std::exchange(muted_, muted) && !muted) unsent_ = true;
}

std::deque<post::Parcel> Exchange::flush() {
  unsent_ = false;
  std::deque<post::Parcel> own;
  for (auto& [node, line] : lines_) {
    if (node == self_ && !muted_) {
      own = take_all(line);
      continue;
    }
    for (; !line.unsealed.empty(); line.unsealed.pop_front()) {
      line.bytes_kept += line.kept.emplace_back(line.unsealed.front().SerializeAsString()).size();
    }
    while (!muted_ && line.sent < line.read + line.kept.size() &&
           line.bytes_under_way < max_bytes_under_way) {
      const std::string& parcel = line.kept[line.sent++ - line.read];
      line.bytes_under_way += parcel.size();
      send(node, line, parcel);
    }
  }
  return own;
}

// A node's letters to itself are sealed only while it is muted, so that they count as kept.
std::deque<post::Parcel> Exchange::take_all(Line& line) {
  std::deque<post::Parcel> parcels = std::exchange(line.unsealed, {});
  for (; !line.kept.empty(); line.kept.pop_back()) {
    parcels.push_front(unsealed_from(line.kept.back()));
  }
  line.bytes_kept = 0;
  return parcels;
}

bool Exchange::look_around(Instant now) {
  bool changed = false;
  for (auto& [node, line] : lines_) {
    const bool heard = line.last_heard && now < *line.last_heard + patience;
    if (node == self_) echoes_ = heard;
    const bool in_touch = !muted_ && (heard || node == self_);
    changed = std::exchange(line.in_touch, in_touch) != in_touch || changed;
  }
  return changed;
}

void Exchange::pulse(Instant now) {
  next_pulse_ = now + pulse_interval;
  for (const auto& [node, line] : lines_) send(node, line, {});
}

void Exchange::send(NodeId to, const Line& line, const std::string& parcel) {
  post::Packet packet;
  packet.set_from(self_);
  packet.set_roll_version(version_);
  for (const auto& [node, other] : lines_) packet.add_nodes(node);
  packet.set_heard(line.heard);
  packet.set_missing(line.missing);
  packet.set_number(line.sent);
  packet.set_parcel(parcel);
  packet.set_muted(muted_);
  packet.set_release(release_.number);
  std::string bytes = packet.SerializeAsString();
  metrics_.packet_sent(bytes.size());
  bus_.send(to, std::move(bytes));
}

}  // namespace tilebout::server::cluster

#include "server/cluster/placements.hpp"

#include <algorithm>
#include <tuple>

#include "proto/convert.hpp"

namespace tilebout::server::cluster {

void Placements::place(const std::string& id, bool resumed, const std::vector<NodeId>& near) {
  Place& place = places_[id];
  place.live = true;
  place.resumed = resumed;
  if (place.node == 0) assign(id, place, best_of(near));
}

void Placements::note_absent(const std::string& id, Seat seat) {
  const auto found = places_.find(id);
  if (found == places_.end()) return;
  Place& place = found->second;
  place.absent[seat] = !place.open;
  if (place.open) node_.about_match(place.node, id).set_absent(wire::to_wire(seat));
}

void Placements::call_off(const std::string& id) {
  const auto found = places_.find(id);
  if (found == places_.end()) return;
  Place& place = found->second;
  place.called_off = true;
  if (place.open) node_.about_match(place.node, id).mutable_call_off();
}

void Placements::withdraw(const std::string& id, to_room::Withdraw order) {
  const auto found = places_.find(id);
  if (found == places_.end()) return;
  Place& place = found->second;
  place.withdrawals[order.seat] = order;
  if (!place.open) return;
  pb::Withdrawal& withdrawal = *node_.about_match(place.node, id).mutable_withdrawal();
  withdrawal.set_seat(wire::to_wire(order.seat));
  withdrawal.set_even_in_play(order.even_in_play);
}

void Placements::rename(const std::string& id, const to_room::Rename& order) {
  const auto found = places_.find(id);
  if (found == places_.end()) return;
  Place& place = found->second;
  if (!place.open) return place.renames.push_back(order);
  pb::NewName& letter = *node_.about_match(place.node, id).mutable_new_name();
  letter.set_seat(wire::to_wire(order.seat));
  letter.set_name(order.name);
}

// A match that is not in the list has ended, as the node that is given it will find.
void Placements::inform(NodeId node, const std::string& id) {
  Place& place = places_[id];
  place.informed.insert(node);
  if (place.node == 0) assign(id, place, node_.peers.self());
  if (place.open) node_.about_match(node, id).set_located(place.node);
}

void Placements::on_owned(NodeId from, const NodeMessage& message) {
  const std::string& id = message.match_id();
  const auto found = places_.find(id);
  if (found == places_.end() || found->second.node != from) return;
  Place& place = found->second;
  if (const NodeId owner = message.owned(); owner != from) {
    return assign(id, place, node_.peers.has(owner) ? owner : best_of({}));
  }
  place.open = true;
  for (const Seat seat : both_seats) {
    if (place.absent[seat]) note_absent(id, seat);
    if (const auto order = place.withdrawals[seat]) withdraw(id, *order);
  }
  for (const to_room::Rename& order : std::exchange(place.renames, {})) rename(id, order);
  if (place.called_off) call_off(id);
  for (const NodeId node : place.informed) node_.about_match(node, id).set_located(from);
}

bool Placements::on_over(const NodeMessage& message) {
  const auto ended = places_.extract(message.match_id());
  if (!ended) return false;
  --loads_[ended.mapped().node];
  for (const NodeId node : ended.mapped().informed) {
    *node_.about_match(node, message.match_id()).mutable_finished() = message.over();
  }
  return ended.mapped().live;
}

void Placements::node_gone(NodeId node) {
  for (auto& [id, place] : places_) {
    place.informed.erase(node);
    if (place.node != node) continue;
    place.resumed = true;
    assign(id, place, best_of({place.informed.begin(), place.informed.end()}));
  }
  loads_.erase(node);
}

void Placements::assign(const std::string& id, Place& place, NodeId node) {
  if (place.node != 0) --loads_[place.node];
  ++loads_[node];
  place.node = node;
  place.open = false;
  node_.about_match(node, id).mutable_commission()->set_resumed(place.resumed);
}

// Beside a player, whose moves then need not cross the bus.
NodeId Placements::best_of(const std::vector<NodeId>& near) {
  return std::ranges::min(node_.peers.nodes(), {}, [&](NodeId node) {
    return std::tuple{!node_.peers.in_touch(node), std::ranges::count(near, node) == 0,
                      loads_[node]};
  });
}

}  // namespace tilebout::server::cluster

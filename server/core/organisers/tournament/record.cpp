#include "server/core/organisers/tournament/record.hpp"

#include <algorithm>
#include <utility>

namespace tilebout::server::tournament {
namespace {

// The rows of a change are in order, so a new one is always the next.
template <class Row>
void put(std::vector<Row>& rows, Number number, const Row& row) {
  number < rows.size() ? void(rows[number] = row) : rows.push_back(row);
}

}  // namespace

Record::Record(StoredTournament tournament) : draft_(tournament), stored_(std::move(tournament)) {
  for (const StoredEntrant& entrant : draft_.entrants) numbers_[entrant.player] = entrant.number;
}

std::optional<Number> Record::number_of(PlayerId player) const {
  const auto found = numbers_.find(player);
  return found == numbers_.end() ? std::nullopt : std::optional{found->second};
}

stored::TournamentRow& Record::change_row() {
  changed_ = true;
  return draft_.row;
}

void Record::set_state(v1::TournamentState state) {
  changed_ = true;
  draft_.state = state;
}

StoredEntrant& Record::change_entrant(Number number) {
  changed_ = true;
  changed_entrants_.insert(number);
  return draft_.entrants[number];
}

void Record::set_entrant_state(Number number, v1::EntrantState state) {
  StoredEntrant& entrant = change_entrant(number);
  const std::uint32_t others = draft_.row.entrants() - (entrant.counts() ? 1 : 0);
  entrant.row.set_state(state);
  draft_.row.set_entrants(others + (entrant.counts() ? 1 : 0));
}

Number Record::add_entrant(const Account& account) {
  const auto number = static_cast<Number>(draft_.entrants.size());
  numbers_[account.id] = number;
  draft_.entrants.push_back({number, account.id, account.name});
  stored::EntrantRow& row = change_entrant(number).row;
  row.set_bot(account.bot);
  if (is_guest(account.id)) row.set_guest_name(account.name);
  return number;
}

PairingRow& Record::change_pairing(Number number) {
  changed_ = true;
  changed_pairings_.insert(number);
  return draft_.pairings[number];
}

Number Record::add_pairing(PairingRow row) {
  const auto number = static_cast<Number>(draft_.pairings.size());
  draft_.row.set_round(std::max(draft_.row.round(), row.round()));
  draft_.pairings.emplace_back();
  change_pairing(number) = std::move(row);
  return number;
}

void Record::close_event(const std::string& id, std::string state) {
  changed_ = true;
  closed_events_[id] = std::move(state);
}

bool Record::rename(PlayerId player, const std::string& name) {
  const std::optional<Number> number = number_of(player);
  for (StoredTournament* copy : {&draft_, &stored_}) {
    if (copy->host.id == player) copy->host.name = name;
    if (number && *number < copy->entrants.size()) copy->entrants[*number].name = name;
  }
  return number || draft_.host.id == player;
}

void Record::keep(Ticket ticket) {
  if (!is_all_stored()) (changed_ ? waiting_ : being_written_).push_back(std::move(ticket));
}

std::shared_ptr<const TournamentChange> Record::next_write() {
  if (writing_ || !std::exchange(changed_, false)) return writing_;
  draft_.row.set_revision(draft_.row.revision() + 1);
  TournamentChange change{.number = draft_.number,
                          .state = draft_.state,
                          .row = draft_.row,
                          .closed_events = std::exchange(closed_events_, {})};
  for (const Number number : std::exchange(changed_entrants_, {})) {
    change.entrants.push_back(draft_.entrants[number]);
  }
  for (const Number number : std::exchange(changed_pairings_, {})) {
    change.pairings[number] = draft_.pairings[number];
  }
  being_written_ = std::exchange(waiting_, {});
  writing_ = std::make_shared<const TournamentChange>(std::move(change));
  return writing_;
}

void Record::on_stored() {
  const auto change = std::exchange(writing_, nullptr);
  stored_.state = change->state;
  stored_.row = change->row;
  for (const StoredEntrant& entrant : change->entrants) {
    put(stored_.entrants, entrant.number, entrant);
    stored_.entrants[entrant.number].name = draft_.entrants[entrant.number].name;
  }
  for (const auto& [number, row] : change->pairings) put(stored_.pairings, number, row);
  being_written_.clear();
}

}  // namespace tilebout::server::tournament

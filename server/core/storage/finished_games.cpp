#include "server/core/storage/finished_games.hpp"

#include "server/core/storage/damage.hpp"
#include "server/core/storage/match_record.hpp"

namespace tilebout::server {
namespace {

FinishedGame game_in(const MatchRecord& record) {
  FinishedGame game{.last_position = record.last_view()};
  game.last_position.clear_match();
  record.for_each_entry([&](const stored::Log::Entry& entry) {
    const stored::Log::Event& event = entry.event();
    if (event.direction() == v1::DIRECTION_UNSPECIFIED) return;
    FinishedGame::Move& move = game.moves.emplace_back();
    move.seat = event.seat() & 1U;
    move.direction = static_cast<unsigned>(event.direction()) & 7U;
    game.times_ms.push_back(event.at_ms());
  });
  game.moves.shrink_to_fit();
  game.times_ms.shrink_to_fit();
  return game;
}

}  // namespace

std::size_t FinishedGame::memory() const {
  constexpr std::size_t for_the_position = 2'000;
  return for_the_position + moves.size() * (sizeof(Move) + sizeof(std::uint32_t));
}

v1::Snapshot FinishedGame::last_view(const StoredMatch& match) const {
  v1::Snapshot view = last_position;
  *view.mutable_match() = match.opening.info();
  return view;
}

std::shared_ptr<const FinishedGame> FinishedGames::of(const StoredMatch& match,
                                                      StoreReader& reader) {
  if (const auto damage = damage_in(match)) throw DamagedMatch{*damage};
  if (auto game = recall(match.number)) return game;
  auto game = std::make_shared<const FinishedGame>(
      game_in(MatchRecord::of(match, reader.saved_log(match.number))));
  remember({match.number, game});
  return game;
}

std::shared_ptr<const FinishedGame> FinishedGames::recall(MatchNumber match) {
  const std::scoped_lock lock{mutex_};
  const auto found = by_match_.find(match);
  if (found == by_match_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->game;
}

void FinishedGames::remember(Entry entry) {
  const std::scoped_lock lock{mutex_};
  if (by_match_.contains(entry.match)) return;
  bytes_ += entry.game->memory();
  entries_.push_front(std::move(entry));
  by_match_[entries_.front().match] = entries_.begin();
  for (; bytes_ > max_bytes; entries_.pop_back()) {
    bytes_ -= entries_.back().game->memory();
    by_match_.erase(entries_.back().match);
  }
}

}  // namespace tilebout::server

#include "tests/support/memory_store.hpp"

#include <algorithm>
#include <tuple>

#include "proto/text.hpp"
#include "server/core/storage/runs/run_transactions.hpp"
#include "server/core/storage/transactions.hpp"

namespace tilebout::testing {
namespace {

bool plays_in(const StoredMatch& match, PlayerId player) {
  const auto& players = match.opening.players();
  return std::count(players.begin(), players.end(), static_cast<std::int64_t>(player)) > 0;
}

// As a query gives it.
StoredMatch without_log(const StoredMatch& match) {
  return {match.number, match.opening, {}, match.result};
}

std::size_t row_of(PlayerId player) { return static_cast<std::size_t>(player) - 1; }

}  // namespace

void MemoryStore::begin() {
  undo_.clear();
  if (may_begin && !may_begin()) throw server::StoreError{"no way in, or no lease"};
}

void MemoryStore::commit() {
  if (commits_left && --*commits_left < 0) broken = true;
  // The try after a lost answer succeeds, as it does with a database that is really there.
  if (broken && !answer_lost_) throw server::StoreError{"the disk is broken"};
  undo_.clear();
  trim_journal();
  answer_lost_ = std::exchange(lose_next_answer, false);
  if (answer_lost_) throw server::StoreError{"the answer is lost"};
}

void MemoryStore::roll_back() noexcept {
  for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
}

std::optional<PlayerId> MemoryStore::add_player(std::string_view name, std::string_view token_hash,
                                                bool bot, WallTime /*now*/) {
  if (const auto own = account_with_token(token_hash)) return own->id;
  if (account_named(name)) return std::nullopt;
  const PlayerId id{std::ssize(players) + 1};
  players.push_back({{.id = id, .name = std::string{name}, .bot = bot}, std::string{token_hash}});
  undo_.emplace_back([this] { players.pop_back(); });
  return id;
}

// The row stays, empty, since an id is a place in the list.
void MemoryStore::take_back_player(std::string_view token_hash) {
  const auto account = account_with_token(token_hash);
  if (!account) return;
  const std::size_t row = row_of(account->id);
  undo_.emplace_back([this, row, was = std::exchange(players[row], {})] { players[row] = was; });
}

void MemoryStore::set_refuses_challenges(PlayerId player, bool refuses) {
  undo_.emplace_back(
      [this, player, was = players.at(row_of(player))] { players[row_of(player)] = was; });
  players[row_of(player)].account.refuses_challenges = refuses;
}

std::optional<Rating> MemoryStore::rating(PlayerId player, Mode mode) {
  const auto& ratings = players.at(row_of(player)).account.ratings;
  return ratings.contains(mode) ? std::optional{ratings.at(mode)} : std::nullopt;
}

void MemoryStore::save_rating(PlayerId player, Mode mode, const Rating& rating) {
  undo_.emplace_back(
      [this, player, was = players.at(row_of(player))] { players[row_of(player)] = was; });
  players[row_of(player)].account.ratings[mode] = rating;
}

int MemoryStore::rated_matches_between(PlayerId a, PlayerId b, WallTime since) {
  return static_cast<int>(std::ranges::count_if(matches, [&](const Match& match) {
    return plays_in(match.stored, a) && plays_in(match.stored, b) && match.ended_at > since &&
           !match.stored.result->rating_changes().empty();
  }));
}

MatchNumber MemoryStore::add_match(const server::stored::Opening& opening) {
  if (const auto own = match(opening.info().id())) return own->number;
  matches.push_back({{std::ssize(matches) + 1, opening}, trimmed_rows_ + journal.size()});
  undo_.emplace_back([this] { matches.pop_back(); });
  return std::ssize(matches);
}

void MemoryStore::append_journal(std::string_view batch) {
  journal.emplace_back(batch);
  undo_.emplace_back([this] { journal.pop_back(); });
}

void MemoryStore::note_players(const StoredMatch& match) {
  undo_.emplace_back([this, was = newest_matches_] { newest_matches_ = was; });
  for (const Seat seat : both_seats) {
    MatchNumber& newest = newest_matches_[match.player(seat)];
    newest = std::max(newest, match.number);
  }
}

void MemoryStore::save_parts(MatchNumber match, const server::stored::Batch& parts) {
  Match& row = changed_match(match);
  if (row.stored.result) return;
  if (!parts.parts().empty()) {
    row.saved_parts.emplace(parts.parts().rbegin()->offset(), parts.SerializeAsString());
  }
  log_bytes_written += parts.ByteSizeLong();
  row.journal_from = newest_journal_row();
}

// As in SQLite it stays after a save, since it may go further than what was saved.
std::size_t MemoryStore::newest_journal_row() const {
  return trimmed_rows_ + journal.size() - (journal.empty() ? 0 : 1);
}

const Account* MemoryStore::account_of(PlayerId player) const {
  return is_named(player) ? &players.at(row_of(player)).account : nullptr;
}

server::journal::Log MemoryStore::saved_log(MatchNumber match) {
  ++logs_read;
  const Match& row = matches.at(match - 1);
  server::journal::Log log{row.stored.log};
  for (const auto& [offset, parts] : row.saved_parts) log.add(parts);
  return log;
}

void MemoryStore::set_aside(const StoredMatch& match) {
  Match& row = changed_match(match.number);
  if (row.stored.result) return;
  row = {{match.number, row.stored.opening, match.log, match.result}};
  endings.push_back(match.number);
  undo_.emplace_back([this] { endings.pop_back(); });
}

void MemoryStore::end_match(const StoredMatch& match, WallTime now) {
  if (refused_results.contains(match.number)) throw server::StoreError{"the result is refused"};
  Match& row = changed_match(match.number);
  row = {{match.number, row.stored.opening, match.log, match.result}, 0, now};
  log_bytes_written += match.log.size();
  endings.push_back(match.number);
  undo_.emplace_back([this] { endings.pop_back(); });
}

std::optional<v1::Result> MemoryStore::result_of(MatchNumber match) {
  return matches.at(match - 1).stored.result;
}

std::vector<StoredMatch> MemoryStore::live_matches() {
  std::vector<StoredMatch> live;
  for (const Match& match : matches) {
    if (!match.stored.result) live.push_back(without_log(match.stored));
  }
  return live;
}

void MemoryStore::read_journal(const JournalVisitor& visit) {
  auto id = static_cast<std::int64_t>(trimmed_rows_);
  for (const std::string& row : journal) visit(++id, row);
}

void MemoryStore::save_crowd(const server::Crowd& counted) {
  undo_.emplace_back([this, was = crowd_] { crowd_ = was; });
  for (const auto& [mode, count] : counted) crowd_[mode] = count;
  ++crowds_written;
}

void MemoryStore::save_challenge(const server::StoredChallenge& challenge) {
  drop_challenge(challenge.host);
  challenges_[challenge.host] = challenge;
}

void MemoryStore::drop_challenge(PlayerId host) {
  undo_.emplace_back([this, was = challenges_] { challenges_ = was; });
  challenges_.erase(host);
}

std::vector<server::StoredChallenge> MemoryStore::challenges() {
  std::vector<server::StoredChallenge> all;
  all.reserve(challenges_.size());
  for (const auto& [host, challenge] : challenges_) all.push_back(challenge);
  return all;
}

void MemoryStore::place_match(const server::stored::Terms::Place& place, MatchNumber match) {
  note_event(place.event());
  Event& row = events.try_emplace(place.event(), Event{place.kind()}).first->second;
  if (row.matches.emplace(place.number(), match).first->second != match) {
    throw server::StoreError{"another match has that place"};
  }
}

void MemoryStore::close_event(std::string_view id, std::string_view state) {
  const auto row = events.find(id);
  if (row == events.end() || !row->second.open) return;
  note_event(row->first);
  row->second.open = false;
  row->second.state = state;
}

std::vector<server::StoredEvent> MemoryStore::open_events() {
  std::vector<server::StoredEvent> all;
  for (const auto& [id, row] : events) {
    if (row.open) all.push_back(event(id).value());
  }
  return all;
}

std::optional<server::StoredEvent> MemoryStore::event(std::string_view id) {
  const auto row = events.find(id);
  if (row == events.end()) return std::nullopt;
  server::StoredEvent found{row->first, row->second.kind, row->second.state};
  for (const auto& [place, number] : row->second.matches) {
    found.matches[place] = without_log(matches.at(number - 1).stored);
  }
  return found;
}

std::optional<Account> MemoryStore::account_with_token(std::string_view token_hash) {
  const auto found = std::ranges::find(players, token_hash, &Player::token_hash);
  if (found == players.end()) return std::nullopt;
  Account account = found->account;
  account.last_revocation = std::ssize(revocations);
  return account;
}

std::optional<Account> MemoryStore::account_named(std::string_view name) {
  for (const Player& player : players) {
    if (wire::lower_case(player.account.name) == wire::lower_case(name)) return player.account;
  }
  return std::nullopt;
}

std::optional<StoredMatch> MemoryStore::match(std::string_view id) {
  for (const Match& match : matches) {
    if (match.stored.id() == id) return without_log(match.stored);
  }
  return std::nullopt;
}

std::optional<StoredMatch> MemoryStore::live_match_of(PlayerId player) {
  const auto newest = newest_matches_.find(player);
  if (newest == newest_matches_.end()) return std::nullopt;
  const StoredMatch& match = matches.at(newest->second - 1).stored;
  return match.result ? std::nullopt : std::optional{without_log(match)};
}

std::vector<StoredMatch> MemoryStore::live_before(MatchNumber before, int limit) {
  return newest(before, limit, [](const StoredMatch& match) { return !match.result; });
}

std::vector<StoredMatch> MemoryStore::played_before(PlayerId player, MatchNumber before,
                                                    int limit) {
  return newest(before, limit,
                [&](const StoredMatch& match) { return match.result && plays_in(match, player); });
}

std::vector<Account> MemoryStore::ladder(Mode mode, bool bots,
                                         std::optional<server::LadderPlace> after, int limit,
                                         WallTime now) {
  using Order = std::tuple<bool, double, PlayerId>;
  std::map<Order, Account> ranked;
  for (const auto& [account, hash] : players) {
    if (account.bot != bots || account.banned || !account.ratings.contains(mode)) continue;
    const Rating& rating = account.ratings.at(mode);
    ranked[{now >= rating.provisional_from(), -rating.skill.value, account.id}] = account;
  }
  auto place = after ? ranked.upper_bound({after->provisional, -after->value, after->player})
                     : ranked.begin();
  std::vector<Account> page;
  for (; place != ranked.end() && std::ssize(page) < limit; ++place) page.push_back(place->second);
  return page;
}

std::int64_t MemoryStore::players_above(Mode mode, bool bots, const server::LadderPlace& place,
                                        WallTime now) {
  const std::vector<Account> all = ladder(mode, bots, {}, static_cast<int>(players.size()), now);
  return std::ranges::find(all, place.player, &Account::id) - all.begin();
}

std::vector<server::Revocation> MemoryStore::revocations_after(std::int64_t number) {
  using enum server::Revocation::Now;
  std::vector<server::Revocation> found{revocations.begin() + number, revocations.end()};
  for (server::Revocation& one : found) {
    const bool is_there = is_named(one.player) && has_player(one.player);
    one.player_is = !is_there                                    ? deleted
                    : players[row_of(one.player)].account.banned ? banned
                                                                 : welcome;
  }
  return found;
}

MemoryStore::Member::Member(MemoryStore& store) : store_(store), self_(++store.membership.version) {
  store.membership.beats[self_] = 0;
}

void MemoryStore::Member::renew_lease() {
  if (has_lease()) ++store_.changed_membership().beats[self_];
}

void MemoryStore::Member::evict(NodeId node, std::optional<std::uint64_t> beat) {
  const auto found = store_.membership.beats.find(node);
  if (found == store_.membership.beats.end() || (beat && found->second != *beat)) return;
  server::journal::Parts parts;
  for (const Match& match : store_.matches) {
    if (match.owner == node && !match.stored.result) parts[match.stored.number];
  }
  const auto read_journal = [&](const JournalVisitor& visit) { store_.read_journal(visit); };
  server::journal::sort_by_match(read_journal, parts);
  server::run_transactions::recover(store_.runs_, store_.runs_.claimed_by(node), read_journal);
  for (const auto& [number, its_parts] : parts) {
    store_.save_parts(number, its_parts);
    const server::journal::Log log = store_.saved_log(number);
    Match& row = store_.changed_match(number);
    row = {{number, row.stored.opening, log.bytes}, row.journal_from};
    if (!log.whole) server::transactions::set_aside(store_, number);
  }
  ++store_.changed_membership().version;
  store_.membership.beats.erase(node);
}

std::optional<server::OwnedMatch> MemoryStore::Member::claim(std::string_view id) {
  const auto match = store_.match(id);
  if (!match) return std::nullopt;
  Match& row = store_.changed_match(match->number);
  if (row.owner == 0 && !match->result) row.owner = self_;
  return server::OwnedMatch{*match, row.owner};
}

std::vector<server::OwnedMatch> MemoryStore::Member::all_live_matches() {
  std::vector<server::OwnedMatch> live;
  for (const StoredMatch& match : store_.live_matches()) {
    live.push_back({match, store_.matches[match.number - 1].owner});
  }
  return live;
}

server::Membership& MemoryStore::changed_membership() {
  undo_.emplace_back([this, was = membership] { membership = was; });
  return membership;
}

MemoryStore::Match& MemoryStore::changed_match(MatchNumber number) {
  undo_.emplace_back([this, number, was = matches.at(number - 1)] { matches[number - 1] = was; });
  return matches[number - 1];
}

void MemoryStore::note_event(const std::string& id) {
  if (const auto row = events.find(id); row != events.end()) {
    undo_.emplace_back([this, id, was = row->second] { events[id] = was; });
  } else {
    undo_.emplace_back([this, id] { events.erase(id); });
  }
}

std::vector<StoredMatch> MemoryStore::newest(
    MatchNumber before, int limit, const std::function<bool(const StoredMatch&)>& wanted) const {
  std::vector<StoredMatch> page;
  for (auto row = matches.rbegin(); row != matches.rend() && std::ssize(page) < limit; ++row) {
    if (row->stored.number < before && wanted(row->stored))
      page.push_back(without_log(row->stored));
  }
  return page;
}

void MemoryStore::trim_journal() {
  std::size_t needed_from = trimmed_rows_ + journal.size();
  for (const Match& match : matches) {
    if (!match.stored.result) needed_from = std::min(needed_from, match.journal_from);
  }
  for (const auto& [number, row] : runs_.rows) {
    if (row.claim) needed_from = std::min(needed_from, row.claim->journal_from);
  }
  for (; trimmed_rows_ < needed_from; ++trimmed_rows_) journal.pop_front();
}

}  // namespace tilebout::testing

#include "tests/simulation/damage.hpp"

namespace tilebout::testing {
namespace {

MemoryStore::Match* any_live_match(MemoryStore& store, Timeline& dice) {
  const std::vector<StoredMatch> live = store.MemoryStore::live_matches();
  return live.empty() ? nullptr : &store.matches.at(live[dice.below(live.size())].number - 1);
}

// Cuts it short, or changes one byte.
void spoil(std::string& bytes, Timeline& dice) {
  if (bytes.empty()) {
    bytes = "\xff";
  } else if (const std::size_t at = dice.below(bytes.size()); dice.one_in(2)) {
    bytes.resize(at);
  } else {
    bytes[at] = static_cast<char>(dice.below(256));
  }
}

// As the real stores read it. A changed byte could give another sound opening, which is no damage.
void cut_opening(server::stored::Opening& opening, Timeline& dice) {
  const std::string id = opening.info().id();
  const std::string bytes = opening.SerializeAsString();
  if (!opening.ParseFromString(bytes.substr(0, dice.below(bytes.size())))) opening.Clear();
  opening.mutable_info()->set_id(id);
}

}  // namespace

void damage_a_row(WatchedStore& store, Timeline& dice) {
  const auto note = [&](MatchNumber number) {
    store.damaged.emplace(number, store.matches.at(number - 1).stored.opening);
  };
  if (dice.one_in(3) && !store.journal.empty()) {
    std::string& row = store.journal.at(dice.below(store.journal.size()));
    server::stored::Batch batch;
    if (!batch.ParseFromString(row)) return;
    for (const server::stored::Batch::Part& part : batch.parts()) {
      if (part.match() > 0) note(part.match());
      if (const auto run = store.runs().locked(-part.match())) store.damaged_runs.insert(run->id());
    }
    row.resize(dice.below(row.size() + 1));
    return;
  }
  MemoryStore::Match* match = any_live_match(store, dice);
  if (match == nullptr) return;
  note(match->stored.number);
  if (dice.one_in(2)) return cut_opening(match->stored.opening, dice);
  spoil(match->saved_parts.empty() ? match->stored.log : match->saved_parts.begin()->second, dice);
}

void refuse_a_result(WatchedStore& store, Timeline& dice) {
  if (const auto* match = any_live_match(store, dice)) {
    store.refused_results.insert(match->stored.number);
  }
}

}  // namespace tilebout::testing

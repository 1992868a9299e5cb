#pragma once

#include <deque>
#include <functional>
#include <map>

#include "server/core/storage/review_store.hpp"

namespace tilebout::testing {

// The reviews of a MemoryStore, held to the real databases' behaviour by store_review_test.cpp.
class MemoryReviews final : public server::ReviewStore {
 public:
  using Undo = std::function<void()>;

  explicit MemoryReviews(std::function<void(Undo)> on_roll_back)
      : on_roll_back_(std::move(on_roll_back)) {}

  std::string parts(std::string_view key) override {
    std::map<int, std::string> in_order;
    for (const Part& part : rows_.parts) {
      if (part.key == key) in_order[part.number] = part.bytes;
    }
    std::string joined;
    for (const auto& [number, bytes] : in_order) joined += bytes;
    return joined;
  }

  std::optional<server::ReviewClaim> claim_to(std::string_view key) override {
    const auto found = rows_.claims.find(key);
    return found == rows_.claims.end() ? std::nullopt : std::optional{found->second};
  }

  void claim(std::string_view key, const server::ReviewClaim& claim,
             server::WallTime now) override {
    server::ReviewClaim& there = changed().claims[std::string{key}];
    if (there.holder == claim.holder || there.until <= now) there = claim;
  }

  void release(std::string_view key, std::int64_t holder) override {
    std::erase_if(changed().claims,
                  [&](const auto& one) { return one.first == key && one.second.holder == holder; });
  }

  void renew(std::int64_t holder, server::WallTime until) override {
    for (auto& [key, claim] : changed().claims) {
      if (claim.holder == holder) claim.until = until;
    }
  }

  void delete_claims_before(server::WallTime time) override {
    std::erase_if(changed().claims, [&](const auto& one) { return one.second.until < time; });
  }

  void add_part(std::string_view key, int part, std::string_view bytes, int kept) override {
    std::deque<Part>& all = changed().parts;
    all.push_back({std::string{key}, part, std::string{bytes}});
    if (std::ssize(all) > kept) all.pop_front();
  }

 private:
  struct Part {
    std::string key;
    int number;
    std::string bytes;
  };

  struct Rows {
    std::deque<Part> parts;
    std::map<std::string, server::ReviewClaim, std::less<>> claims;
  };

  Rows& changed() {
    on_roll_back_([this, was = rows_] { rows_ = was; });
    return rows_;
  }

  std::function<void(Undo)> on_roll_back_;
  Rows rows_;
};

}  // namespace tilebout::testing

#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebout::server {

// Why no player can have that name on any server.
[[nodiscard]] std::optional<std::string> fault_in_name(std::string_view name);

// What an operator keeps out of new names and tournaments' titles. Thread-safe.
class NameFilter {
 public:
  static constexpr std::size_t most_words = 10'000;

  // In place of the earlier ones.
  void set_words(const std::vector<std::string>& words);

  // Neither says which word it was.
  [[nodiscard]] std::optional<std::string> refusal_of_name(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> refusal_of_title(std::string_view title) const;

 private:
  struct Words {
    std::vector<std::string> in_titles;
    std::vector<std::string> in_names;
  };

  [[nodiscard]] std::shared_ptr<const Words> words() const;

  mutable std::mutex mutex_;
  std::shared_ptr<const Words> words_ = std::make_shared<Words>();
};

}  // namespace tilebout::server

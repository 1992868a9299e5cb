#include <fmt/format.h>

#include <deque>
#include <iostream>

#include "client/commands/commands.hpp"
#include "client/core/http.hpp"
#include "client/core/wording.hpp"

namespace tilebout::commands {
namespace {

// Prints each house level before the first player who is below it.
class LadderPrinter {
 public:
  explicit LadderPrinter(const v1::Leaderboard& first_page)
      : house_(first_page.house().begin(), first_page.house().end()) {
    if (!house_.empty() || !first_page.players().empty())
      print_row("", "Name", "Rating", "Matches");
  }

  [[nodiscard]] int rank() const { return rank_; }

  void print(const v1::Player& player) {
    print_house_above(player.rating().value());
    print_row(std::to_string(++rank_), client::name_of(player),
              client::rating_text(player.rating()), std::to_string(player.rating().matches()));
  }

  void finish() { print_house_above(std::numeric_limits<double>::lowest()); }

 private:
  void print_house_above(double rating) {
    for (; !house_.empty() && house_.front().rating().value() > rating; house_.pop_front()) {
      print_row("", client::name_of(house_.front()), client::rating_text(house_.front().rating()),
                "fixed");
    }
  }

  static void print_row(const std::string& rank, const std::string& name, const std::string& rating,
                        const std::string& matches) {
    std::cout << fmt::format("{:>5}  {:<20}  {:<6}  {:>7}\n", rank, name, rating, matches);
  }

  std::deque<v1::Player> house_;
  int rank_ = 0;
};

}  // namespace

void leaderboard(const ServerFlags& server, Mode mode, bool bots, int top) {
  v1::Leaderboard page = client::fetch_leaderboard(address_of(server), mode, bots, "");
  LadderPrinter ladder{page};
  while (true) {
    for (const v1::Player& player : page.players()) {
      if (ladder.rank() == top) return;
      ladder.print(player);
    }
    if (page.players().empty() || page.next_page().empty()) break;
    page = client::fetch_leaderboard(address_of(server), mode, bots, page.next_page());
  }
  ladder.finish();
  if (ladder.rank() > 0) return;
  std::cout << fmt::format("No {} has a {} rating yet.\n", bots ? "bot" : "person",
                           traits_of(mode).name);
}

}  // namespace tilebout::commands

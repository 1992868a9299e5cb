#include "server/moderation.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <iostream>
#include <regex>

#include "proto/text.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/net/origins.hpp"

namespace tilebout::server::moderation {
namespace {

WallTime wall_time_now() {
  return std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
}

std::tm in_utc(WallTime time) { return fmt::gmtime(std::chrono::system_clock::to_time_t(time)); }

std::string subject_for(const std::string& who) {
  std::smatch number;
  if (std::regex_match(who, number, std::regex{"guest ?([0-9]{4})", std::regex::icase})) {
    return ShutOut::of_guest("Guest " + number[1].str());
  }
  const bool is_ipv6_network = who.ends_with("/64") && who.find(':') != std::string::npos;
  if (const auto address =
          net::parse_address(is_ipv6_network ? who.substr(0, who.rfind('/')) : who)) {
    return ShutOut::of_address(net::Origins{}.of(*address).address);
  }
  throw StartupError{fmt::format(
      R"("{}" is neither one address nor a guest, as in "Guest 4821"; `ban` is for a player with a name)",
      wire::printable(who))};
}

}  // namespace

void list_players(sql::Admin& admin, const std::string& part_of_name) {
  bool has_any = false;
  admin.list_players(part_of_name, [&](const sql::ListedPlayer& player) {
    if (!std::exchange(has_any, true)) {
      std::cout << fmt::format("{:<20}  {:<6}  {:<10}  Rated matches\n", "Name", "Kind",
                               "Registered");
    }
    const std::string former = fmt::format("{}", fmt::join(player.former_names, ", "));
    std::cout << fmt::format("{:<20}  {:<6}  {:%F}  {:>13}{}{}\n", wire::printable(player.name),
                             player.bot ? "bot" : "person", in_utc(player.registered_at),
                             player.rated_matches, player.banned ? "  banned" : "",
                             former.empty() ? "" : "  formerly " + wire::printable(former));
  });
  if (has_any) return;
  std::cout << (part_of_name.empty() ? "there is no player\n"
                                     : "no player has that in their name\n");
}

void shut_out(sql::Admin& admin, const std::string& who, std::chrono::minutes time) {
  const std::string subject = subject_for(who);
  const WallTime until = wall_time_now() + time;
  admin.shut_out({subject, subject, until});
  std::cout << fmt::format("{} is shut out until {:%F %R} UTC\n", subject, in_utc(until));
}

void let_in(sql::Admin& admin, const std::string& who) {
  const std::string subject = subject_for(who);
  admin.let_in(subject);
  std::cout << subject << " may come in again\n";
}

// A guest's address is not shown.
void list_shut_outs(sql::Admin& admin) {
  std::vector<ShutOut> all = admin.shut_outs();
  std::erase_if(all, [now = wall_time_now()](const ShutOut& one) { return one.until <= now; });
  for (const ShutOut& one : all) {
    std::cout << fmt::format(
        "until {:%F %R} UTC  {}{}\n", in_utc(one.until),
        one.subject == one.ordered ? "" : "guests and new names at the address of ",
        wire::printable(one.ordered));
  }
  if (all.empty()) std::cout << "nobody is shut out\n";
}

}  // namespace tilebout::server::moderation

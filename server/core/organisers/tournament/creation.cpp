#include "server/core/organisers/tournament/creation.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "engine/chance.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/names.hpp"
#include "server/core/organisers/tournament/damage.hpp"
#include "server/core/organisers/tournament/settings.hpp"

namespace tilebout::server::tournament {
namespace {

constexpr std::size_t shortest_key = 16;
constexpr std::size_t longest_key = 128;

std::string id_for(PlayerId host, const std::string& key) {
  const std::string hash = sha256(fmt::format("{} {}", static_cast<std::int64_t>(host), key));
  return codes::from_random(hash.substr(0, codes::tournament_length));
}

RequestError confirm(const Request& request, const StoredTournament& tournament) {
  if (tournament.host.id != request.player.account.principal()) {
    return unavailable("by chance that key gives another tournament's id: try a new key");
  }
  request.player.session->tell(say::tournament_created(tournament.id));
  return std::nullopt;
}

bool is_going_on(const LiveTournament* tournament) {
  return tournament != nullptr && !tournament->draft().is_over();
}

}  // namespace

RequestError Creation::serve(const Request& request) {
  const Account& account = request.player.account;
  const v1::CreateTournament& asked = request.message.create_tournament();
  if (!is_named(account.principal())) return not_allowed("a host needs a name");
  if (asked.key().size() < shortest_key || asked.key().size() > longest_key) {
    return make_error(
        v1::ERROR_CODE_BAD_MESSAGE,
        fmt::format("a key has {} to {} random characters", shortest_key, longest_key));
  }
  const std::string id = id_for(account.principal(), asked.key());
  if (const LiveTournament* known = directory_.find(id)) return confirm(request, known->stored());

  const auto row =
      first_row_for(asked.settings(), lobby_.context.settings, lobby_.context.runtime.wall_time());
  if (!row) return row.error();
  const auto& filter = lobby_.context.settings.name_filter;
  if (auto refusal = filter ? filter->refusal_of_title(row->settings().title()) : std::nullopt) {
    return make_error(v1::ERROR_CODE_BAD_NAME, std::move(*refusal));
  }
  if (RequestError refusal = refusal_of(request.player)) return refusal;

  being_stored_.emplace(id, account.principal());
  addresses_[id] = request.player.session->origin().address;
  using Found = std::optional<StoredTournament>;
  const auto answer = lobby_.resume_request(request, [](const Request& same, const Found& found) {
    return found ? confirm(same, *found) : storage_down();
  });
  const auto take_up = lobby_.on_strand([this, id](const Found& found) { on_stored(id, found); });
  lobby_.context.storage.write(
      Patience::lasting,
      [made = StoredTournament{.id = id, .host = {account.principal()}, .row = *row}](
          Store& store) { return store.add_tournament(made); },
      [take_up, answer](const Found& found) {
        take_up(found);
        answer(found);
      });
  return std::nullopt;
}

RequestError Creation::refusal_of(const OnlinePlayer& player) {
  const Context& context = lobby_.context;
  if (context.storage.failing()) return storage_down();
  std::erase_if(addresses_, [&](const auto& one) {
    return !being_stored_.contains(one.first) && !is_going_on(directory_.find(one.first));
  });
  const PlayerId host = player.account.principal();
  const Origin& origin = player.session->origin();
  const auto count = [](const auto& range, const auto& wanted) {
    return static_cast<std::size_t>(std::ranges::count_if(range, wanted));
  };
  const auto is_own = [&](const auto& one) { return one.second == host; };
  const auto is_from_here = [&](const auto& one) { return one.second == origin.address; };

  if (count(directory_.hosted_by(host), is_going_on) + count(being_stored_, is_own) >=
      limits::for_a_host) {
    return not_allowed(fmt::format(
        "a host has at most {} tournaments that are not over: cancel one", limits::for_a_host));
  }
  const bool too_many_here =
      !context.limits.exempt(origin) && count(addresses_, is_from_here) >= limits::for_an_address;
  if (too_many_here ||
      count(directory_.all(), is_going_on) + being_stored_.size() >= limits::in_all) {
    context.metrics.limit_hit(Limit::tournaments);
    return unavailable(too_many_here ? "your address has too many tournaments that are not over"
                                     : "this server has as many tournaments as it can hold");
  }
  const Duration wait = context.limits.spend(origin, Allowance::new_tournament, lobby_.now);
  if (wait == Duration{}) return std::nullopt;
  return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many new tournaments from your address",
                    wait);
}

// A repeat may find one that is here already, or that has changed since and is over.
void Creation::on_stored(const std::string& id, const std::optional<StoredTournament>& found) {
  being_stored_.erase(being_stored_.find(id));
  if (!found) return;
  const StoredTournament& tournament = *found;
  if (tournament.row.revision() > 0 || damage_in(tournament) || directory_.find(id) != nullptr)
    return;
  spdlog::info("tournament {} is created by {}", id, tournament.host.name);
  directory_.add(tournament);
}

}  // namespace tilebout::server::tournament

#include "server/core/lobby/watching.hpp"

#include "server/core/storage/damage.hpp"

namespace tilebout::server {
namespace {

using View = std::vector<v1::ServerMessage>;

// What a spectator gets of a match that has ended, or why there is nothing.
View last_view(StoreReader& reader, FinishedGames& games, const std::string& id) {
  const auto match = reader.match(id);
  if (!match || !match->result) {
    return {say::error(v1::ERROR_CODE_NOT_FOUND, "there is no such match")};
  }
  try {
    return {say::snapshot(games.of(*match, reader)->last_view(*match)),
            say::match_ended(id, *match->result)};
  } catch (const DamagedMatch& damage) {
    return {say::error(damaged_match_error(damage))};
  }
}

// Only a client with no status gives up its waits for a watch.
void begin_watching(const LobbyContext& lobby, const OnlinePlayer& player, const Ticket& ticket) {
  player.has_status ? player.session->leave() : lobby.replace_waits(player.id(), ticket);
}

RequestError show(const LobbyContext& lobby, const OnlinePlayer& player,
                  const std::optional<View>& view, const Ticket& ticket) {
  if (lobby.matches.of(player.id()) != nullptr) return in_match_error();
  // A player who is back for a result asks for it again only on a new connection.
  if (!view) return closing(storage_down());
  if (view->front().has_error()) return view->front().error();
  begin_watching(lobby, player, ticket);
  for (const v1::ServerMessage& message : *view) player.session->tell(message);
  return std::nullopt;
}

}  // namespace

void watch(LobbyContext& lobby, const Request& request) {
  const OnlinePlayer& player = request.player;
  const std::string& id = request.message.watch().match_id();
  if (const LiveMatch* live = lobby.matches.find(id); live != nullptr && live->room) {
    begin_watching(lobby, player, request.ticket);
    return player.session->enter(live->room, std::nullopt, request.ticket);
  }
  lobby.context.storage.read(
      Requester::for_game(player.session->origin().address, player.connection),
      [&games = lobby.context.finished_games, id](StoreReader& reader) {
        return last_view(reader, games, id);
      },
      lobby.resume_request(request, [&lobby](const Request& same, const std::optional<View>& view) {
        return show(lobby, same.player, view, same.ticket);
      }));
}

}  // namespace tilebout::server

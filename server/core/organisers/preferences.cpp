#include "server/core/organisers/preferences.hpp"

namespace tilebout::server {

RequestError Preferences::serve(const Request& request) {
  const PlayerId id = request.player.account.principal();
  const v1::SetPreferences& chosen = request.message.set_preferences();
  if (!is_named(id)) return not_allowed("a guest has no preferences: take a name first");
  if (!chosen.has_refuses_challenges()) return std::nullopt;
  if (lobby_.context.storage.failing()) return storage_down();

  const bool refuses = chosen.refuses_challenges();
  const auto on_answer = [this, id, refuses, session = request.player.session,
                          message = request.message, ticket = request.ticket](bool stored) {
    if (!stored) return session->refuse(answering(message, storage_down()));
    for (const PlayerId connection : lobby_.players.connections_of(id)) {
      lobby_.players.find(connection)->account.refuses_challenges = refuses;
    }
    lobby_.players.availability_changed(id);
  };
  lobby_.context.storage.submit(
      Write{[id, refuses](Store& store) { store.set_refuses_challenges(id, refuses); },
            lobby_.on_strand(on_answer), Patience::brief});
  return std::nullopt;
}

void Preferences::describe(PlayerId player, v1::Status& status) const {
  const OnlinePlayer* online = lobby_.players.find(player);
  status.set_refuses_challenges(online != nullptr && online->account.refuses_challenges);
}

}  // namespace tilebout::server

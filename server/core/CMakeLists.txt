tilebout_library(server_core
  base/account.cpp base/address_limits.cpp base/codes.cpp base/glicko.cpp base/messages.cpp
  base/house_ratings.cpp base/names.cpp base/request_traits.cpp base/shut_out.cpp base/tokens.cpp
  storage/damage.cpp storage/finished_games.cpp storage/journal.cpp storage/match_record.cpp
  storage/transactions.cpp storage/runs/opening_mark.cpp
  storage/runs/best_lists.cpp storage/runs/run_record.cpp storage/runs/run_transactions.cpp
  run/live_run.cpp run/local_run_rooms.cpp run/run_room.cpp
  runtime/batch.cpp runtime/committer.cpp runtime/read_queue.cpp
  session/account_service.cpp session/authenticator.cpp session/session.cpp
  match/announcer.cpp match/house_player.cpp match/journal_writer.cpp match/local_rooms.cpp
  match/move_queue.cpp match/resumed_room.cpp match/room.cpp match/seats.cpp
  PUBLIC tilebout::proto tilebout::bots
  PRIVATE spdlog::spdlog OpenSSL::Crypto)

set(tournament
  best_runs.cpp creation.cpp damage.cpp directory.cpp entries.cpp feed.cpp format.cpp
  free_entrants.cpp live_pairing.cpp live_tournament.cpp pairings.cpp record.cpp scheduler.cpp
  settings.cpp standings.cpp tournament_organiser.cpp views.cpp
  formats/arena.cpp formats/knockout.cpp formats/round_robin.cpp formats/swiss.cpp
  formats/time_attack.cpp)
list(TRANSFORM tournament PREPEND organisers/tournament/)

tilebout_library(server_lobby
  lobby/absentees.cpp lobby/deserted_matches.cpp lobby/live_matches.cpp lobby/lobby.cpp
  lobby/lobby_context.cpp lobby/online_players.cpp lobby/plan.cpp lobby/revocations.cpp
  lobby/series_standing.cpp lobby/watching.cpp lobby/crowd_counter.cpp
  lobby/former_names.cpp lobby/shut_outs.cpp
  organisers/all.cpp organisers/followed_series.cpp organisers/house.cpp organisers/match_request.cpp
  organisers/preferences.cpp organisers/rematch.cpp
  organisers/challenge/challenge_organiser.cpp organisers/challenge/open_challenges.cpp
  organisers/challenge/challenge_limits.cpp organisers/challenge/named_challenges.cpp
  organisers/challenge/challenge_status.cpp
  organisers/queue/matchmaker.cpp organisers/queue/probation.cpp organisers/queue/queue_organiser.cpp
  organisers/series/series_organiser.cpp
  ${tournament}
  PUBLIC tilebout::server_core
  PRIVATE tilebout::server_pairing spdlog::spdlog)

add_subdirectory(organisers/tournament/pairing)

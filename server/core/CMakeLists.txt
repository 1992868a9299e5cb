tilebout_library(server_core
  absentees.cpp account.cpp address_limits.cpp announcer.cpp batch.cpp challenges.cpp committer.cpp
  damage.cpp finished_games.cpp glicko.cpp house_seat.cpp journal.cpp ledger.cpp lobby.cpp
  lobby_absence.cpp lobby_matches.cpp lobby_pairing.cpp lobby_recovery.cpp match_record.cpp
  matchmaker.cpp messages.cpp probation.cpp read_queue.cpp reception.cpp resumed_room.cpp room.cpp
  room_play.cpp rooms.cpp scribe.cpp session.cpp tokens.cpp
  PUBLIC tilebout::proto tilebout::bots
  PRIVATE spdlog::spdlog OpenSSL::Crypto)

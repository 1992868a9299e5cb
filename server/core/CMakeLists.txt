tilebout_library(server_core
  account.cpp address_limits.cpp announcer.cpp batch.cpp challenges.cpp dodges.cpp glicko.cpp
  house_seat.cpp ledger.cpp lobby.cpp lobby_matches.cpp lobby_pairing.cpp lobby_recovery.cpp
  match_record.cpp matchmaker.cpp messages.cpp reception.cpp room.cpp room_play.cpp rooms.cpp
  scribe.cpp session.cpp tokens.cpp
  PUBLIC tilebout::proto tilebout::bots
  PRIVATE spdlog::spdlog OpenSSL::Crypto)

tilebout_library(server_store
  postgres.cpp postgres_database.cpp postgres_handover.cpp postgres_import.cpp postgres_store.cpp
  names_in_matches.cpp saved_parts.cpp sql_accounts.cpp sql_admin.cpp
  sql_reader.cpp sql_reviews.cpp sql_rows.cpp sql_runs.cpp
  sql_store.cpp sql_tournaments.cpp
  sqlite.cpp sqlite_checkpointer.cpp sqlite_file.cpp sqlite_store.cpp sqlite_visit.cpp
  threaded_store_queue.cpp
  inspection.cpp packed_log.cpp packing.cpp pruning.cpp sqlite_read_only.cpp upkeep.cpp
  upkeep_connection.cpp
  PUBLIC tilebout::server_core tilebout::server_threads
  PRIVATE PkgConfig::libpq SQLite::SQLite3 spdlog::spdlog Threads::Threads)

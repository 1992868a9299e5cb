tilebout_library(server_store
  sqlite.cpp sqlite_admin.cpp sqlite_archive.cpp sqlite_file.cpp sqlite_rows.cpp sqlite_store.cpp
  threaded_storage.cpp
  PUBLIC tilebout::server_core
  PRIVATE SQLite::SQLite3 spdlog::spdlog Threads::Threads)

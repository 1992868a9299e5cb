add_subdirectory(core)
add_subdirectory(bot)
add_subdirectory(arena)
add_subdirectory(review)
add_subdirectory(console)
add_subdirectory(load)
add_subdirectory(commands)

tilebout_program(tilebout main.cpp flags/authors.cpp flags/flags.cpp flags/players.cpp
  flags/accounts.cpp flags/solo.cpp flags/tournaments.cpp
  PRIVATE tilebout::client_commands CLI11::CLI11 fmt::fmt)

tilebout_optimise_lightly(tilebout tilebout_client tilebout_client_arena tilebout_client_bot
  tilebout_client_commands
  tilebout_client_console tilebout_client_review)

tilebout_library(client_bot runner.cpp PUBLIC tilebout::client PRIVATE fmt::fmt)

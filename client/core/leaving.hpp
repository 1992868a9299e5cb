#pragma once

#include "client/core/participant.hpp"

namespace tilebout::client {

// For a program that quits on purpose, so that nobody waits for it. It gives up the series and the
// match at hand, and declines a rematch. A guest, who cannot come back, also cancels their code and
// leaves their tournaments. It waits up to two seconds for the server's answers, and not at all
// while disconnected. Not public.
void leave(Client& connection, Participant& me);

}  // namespace tilebout::client

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tilebout/v1/client.pb.h"
#include "tilebout/v1/server.pb.h"

namespace tilebout::client {

// A Participant's record of what it has asked of the lobby, and of what has to be asked again after
// a reconnection. StatusRequests is for a server that sends a Status, and SingleRequest for one
// that does not. Not public.
class Requests {
 public:
  // What the player waits for, as far as the client knows.
  struct View {
    v1::Status heard;
    v1::Status expected;
    std::optional<v1::ClientMessage> request;
    std::string code;
  };

  enum class Refused : std::uint8_t { nothing, watch, other };

  virtual ~Requests() = default;
  [[nodiscard]] virtual std::unique_ptr<Requests> clone() const = 0;

  // Takes a Cancel too. Returns an error for what this server cannot be asked.
  virtual std::optional<v1::Error> ask(const v1::ClientMessage& request) = 0;

  virtual void connect() = 0;
  virtual void disconnect() = 0;

  // The server has no match for the player. `unfinished` is the id of one that the client still
  // shows as live, or empty: it is being watched, or it ended while the client was away.
  virtual void carry_on(const std::string& unfinished) = 0;

  // Takes any message but an Error.
  virtual void hear(const v1::ServerMessage& message) = 0;
  virtual Refused hear(const v1::Error& error) = 0;

  // The player has a seat in a match, which is either a new one or the one from before a
  // reconnection.
  virtual void seated(const v1::MatchFound& found, bool is_new) = 0;

  // The id in the Watch that awaits its Snapshot, or empty.
  [[nodiscard]] virtual std::string watch_asked() const = 0;
  virtual void watch_answered() = 0;

  // What is to be sent now, in order.
  [[nodiscard]] virtual std::vector<v1::ClientMessage> take_due() = 0;

  // What a server of the other kind would have to be asked, once disconnected.
  [[nodiscard]] virtual std::vector<v1::ClientMessage> outstanding() const = 0;

  [[nodiscard]] virtual bool settled() const = 0;

  // Whether a Cancel that may withdraw the player from a match is unanswered.
  [[nodiscard]] virtual bool cancelling() const = 0;

  [[nodiscard]] virtual View view() const = 0;
};

[[nodiscard]] bool is_about_a_tournament(const v1::ClientMessage& request);

// Whether it asks for a match against the house that leaves the player's seek standing.
[[nodiscard]] bool passes_the_time(const v1::ClientMessage& request);

// Whether cancelling `activity` ends what `request` asks for.
[[nodiscard]] bool ends(v1::Activity activity, const v1::ClientMessage& request);

// Changes `status` as the server will if it grants `request`.
void anticipate(v1::Status& status, const v1::ClientMessage& request);

}  // namespace tilebout::client

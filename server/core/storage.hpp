#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "server/core/archive.hpp"
#include "server/core/mail.hpp"

namespace tilebout::server {

enum class Patience : std::uint8_t {
  brief,    // Gives up once storage counts as failing. For what has not begun yet.
  endless,  // Tries until it is stored.
};

// More of a match's log.
struct Append {
  MatchNumber match;
  std::size_t offset;
  std::string_view log;
  std::shared_ptr<RoomMailbox> room;  // Is sent `to_room::Stored`.
};

struct Write {
  // May run several times, since a failed transaction is tried again.
  std::function<void(Store&)> work;
  std::function<void(bool stored)> done;
  Patience patience = Patience::endless;
};

struct Read {
  std::function<void(Archive&)> work;
  std::function<void(bool read)> done;
};

// The database as the core sees it: nothing here blocks, and any thread may call. Callbacks come
// later and on any thread, so all they should do is post to a mailbox.
//
// The queues behind this are bounded by their users. A connection has at most one request out,
// a challenge closes once, and a match stops making events once one has waited a second.
class Storage {
 public:
  virtual ~Storage() = default;

  // Appends are made in order, and tried until they are stored.
  virtual void submit(Append append) = 0;
  virtual void submit(Write write) = 0;
  virtual void submit(Read read) = 0;

  // Whether commits have been failing for a second or more.
  [[nodiscard]] virtual bool failing() const = 0;

  // Runs `work` in a transaction, then gives `done` its value, or nothing if it was not stored.
  template <class Work, class Done>
  void write(Patience patience, Work work, Done done) {
    auto job = with_value<Write, Store>(std::move(work), std::move(done));
    job.patience = patience;
    submit(std::move(job));
  }

  template <class Work, class Done>
  void read(Work work, Done done) {
    submit(with_value<Read, Archive>(std::move(work), std::move(done)));
  }

 private:
  template <class Job, class Side, class Work, class Done>
  static Job with_value(Work work, Done done) {
    auto value = std::make_shared<std::optional<std::invoke_result_t<Work, Side&>>>();
    return {[value, work = std::move(work)](Side& side) { value->emplace(work(side)); },
            [value, done = std::move(done)](bool succeeded) {
              if (!succeeded) value->reset();
              done(std::move(*value));
            }};
  }
};

}  // namespace tilebout::server

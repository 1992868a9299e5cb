#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "server/core/runtime/actor_messages.hpp"
#include "server/core/storage/store_reader.hpp"

namespace tilebout::server {

enum class Patience : std::uint8_t {
  brief,    // Gives up once storage counts as failing. For what has not begun yet.
  lasting,  // Waits for as long as storage is down.
};

// More of a match's log.
struct Append {
  MatchNumber match;
  std::size_t offset;
  std::string_view log;
  std::shared_ptr<RoomMailbox> room;  // Is sent `to_room::Stored`.
};

// While one write is failing, the moves are committed ahead of all writes.
enum class Order : std::uint8_t {
  kept,    // After the earlier writes.
  strict,  // The same, but it is given up rather than let a later move overtake it.
  apart,   // In a transaction of its own, which any may overtake. For what is large or has failed.
};

// Whatever its patience, a write that keeps failing while others succeed is given up.
struct Write {
  // May run several times, since a failed transaction is tried again.
  std::function<void(Store&)> work;
  std::function<void(bool stored)> done;
  Patience patience = Patience::lasting;
  Order order = Order::kept;
};

// On whose behalf a read is made. Reads with the same `share` take turns as one, and run one at a
// time.
struct Requester {
  // Logins have a thread of their own, and so never wait for a query.
  enum class Lane : std::uint8_t { login, query };

  Lane lane;
  std::string share;

  // Once this has expired, the read may be dropped with no answer.
  std::optional<std::weak_ptr<const void>> client;

  [[nodiscard]] static Requester for_login(const std::string& address) {
    return {Lane::login, address};
  }

  [[nodiscard]] static Requester for_list(const std::string& address,
                                          std::weak_ptr<const void> client) {
    return {Lane::query, "lists of " + address, std::move(client)};
  }

  // A long game takes far longer than a list, which a neighbour at the address may be waiting for.
  [[nodiscard]] static Requester for_game(const std::string& address,
                                          std::weak_ptr<const void> client) {
    return {Lane::query, "games of " + address, std::move(client)};
  }

  [[nodiscard]] static Requester for_server(std::string purpose) {
    return {Lane::query, std::move(purpose)};
  }
};

struct Read {
  std::function<void(StoreReader&)> work;
  std::function<void(bool read)> done;
  Requester requester;
};

// The database as the core sees it: nothing here blocks, and any thread may call. Callbacks come
// later and on any thread, so all they should do is post to a mailbox.
//
// The queues behind this are bounded by their users. A connection has at most one request out,
// a challenge closes once, and a match stops making events once one has waited a second.
class StoreQueue {
 public:
  virtual ~StoreQueue() = default;

  // Appends are made in order, and tried until they are stored. Their rooms may hear of them in
  // any order, but before a later write's callback.
  virtual void submit(Append append) = 0;
  virtual void submit(Write write) = 0;
  virtual void submit(Read read) = 0;

  // Whether commits have been failing for a second or more.
  [[nodiscard]] virtual bool failing() const = 0;

  // Runs `work` in a transaction, then gives `done` its value, or nothing if it was not stored.
  template <class Work, class Done>
  void write(Patience patience, Work work, Done done, Order order = Order::kept) {
    auto job = with_value<Write, Store>(std::move(work), std::move(done));
    job.patience = patience;
    job.order = order;
    submit(std::move(job));
  }

  template <class Work, class Done>
  void read(Requester requester, Work work, Done done) {
    auto job = with_value<Read, StoreReader>(std::move(work), std::move(done));
    job.requester = std::move(requester);
    submit(std::move(job));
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

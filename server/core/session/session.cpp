#include "server/core/session/session.hpp"

#include "engine/chance.hpp"
#include "proto/convert.hpp"
#include "server/core/base/request_traits.hpp"
#include "server/core/base/tokens.hpp"

namespace tilebout::server {
namespace {

// A client that is this many refusals ahead of its rate is not listening.
constexpr int refusals_before_closing = 1'000;

// What a request about a run counts as among the unanswered, unless it is a move.
constexpr int weight_of_a_transaction = 16;

std::optional<std::string> value_out_of_range(const v1::ClientMessage& message) {
  if (message.has_move() || message.has_run_move()) {
    const v1::Move& move = message.has_move() ? message.move() : message.run_move();
    if (move.id() == 0) return "a move needs an id, from 1 up";
    if (wire::direction_from(move.direction())) return std::nullopt;
    return "a move needs a direction: left, right, up or down";
  }
  if (std::max(message.ready().entropy().size(), message.start_run().entropy().size()) >
      max_entropy_bytes) {
    return "entropy has at most 32 bytes";
  }
  if (message.seek().house_bot_level() > bots::all_strategies.size()) {
    return "house_bot_level must be from 1 to " + std::to_string(bots::all_strategies.size());
  }
  if (!v1::Activity_IsValid(message.cancel().only())) return "a cancel names no known activity";
  return std::nullopt;
}

}  // namespace

Session::Session(const Environment& environment, std::weak_ptr<Link> link, Origin origin)
    : environment_(environment), link_(std::move(link)), origin_(std::move(origin)) {}

bool Session::greeted() const {
  const std::scoped_lock lock{mutex_};
  return player_.has_value();
}

bool Session::receive(std::string_view bytes, wire::Form form, Instant now) {
  // Even a message over the rate is parsed, because a move is owed an answer with its id.
  auto message = wire::decode_client_message(bytes, form);
  const bool is_move = message && (message->has_move() || message->has_run_move());
  const bool exempt = message && !is_move && use_exemption(*message);
  std::optional<v1::Error> error = exempt ? std::nullopt : over_rate(now);
  if (!error) {
    error = message ? route(*message, now)
                    : make_error(v1::ERROR_CODE_BAD_MESSAGE, message.error().cause);
  }
  if (!error) return is_move;
  refuse(message ? answering(*message, std::move(*error)) : std::move(*error));
  return false;
}

void Session::disconnected() {
  leave_run_room();
  const std::scoped_lock lock{mutex_};
  if (std::exchange(gone_, true)) return;
  leave_locked();
  if (player_) environment_.lobby.post(to_lobby::Departure{shared_from_this(), *player_});
}

void Session::send(const Announcement& announcement, Priority priority) {
  if (const auto link = link_.lock()) link->send(announcement, priority);
}

void Session::refuse(v1::Error error) {
  if (!error.closing()) return tell(say::error(std::move(error)));
  leave_run_room();  // At once, since a newer connection may be waiting for the run.
  if (const auto link = link_.lock()) link->close(say::error(std::move(error)));
}

void Session::enter(const std::shared_ptr<RoomMailbox>& room, std::optional<Seat> seat,
                    Ticket ticket) {
  if (const auto link = link_.lock()) link->stay_near(seat ? room.get() : nullptr);
  const std::scoped_lock lock{mutex_};
  leave_locked();
  room_ = room;
  ready_is_exempt_ = resign_is_exempt_ = seat.has_value();
  priority_ = seat ? Priority::at_once : Priority::when_free;
  room->post(to_room::Enter{{shared_from_this(), stay_}, seat, std::move(ticket)});
  if (gone_) leave_locked();
}

void Session::leave() {
  const std::scoped_lock lock{mutex_};
  leave_locked();
}

void Session::relay(std::uint64_t stay, const Announcement& announcement) {
  const std::scoped_lock lock{mutex_};
  if (stay == stay_) send(announcement, priority_);
}

bool Session::pass_to_room(v1::ClientMessage& message) {
  std::unique_lock lock{mutex_};
  const auto room = room_.lock();
  const std::uint64_t stay = stay_;
  lock.unlock();
  if (!room) return false;
  room->dispatch(to_room::Request{{shared_from_this(), stay}, std::move(message), issue_ticket(1)});
  return true;
}

// A node of release 1 that evicted this one would drop the run's last moves with the journal.
std::optional<v1::Error> Session::pass_to_run_room(v1::ClientMessage& message) {
  if (traits_of(message, true).release > environment_.oldest_release() && message.has_open_run()) {
    return make_error(
        v1::ERROR_CODE_UNAVAILABLE,
        "runs are new, and work once all of this server's nodes are upgraded and in touch",
        std::chrono::seconds{1});
  }
  std::unique_lock lock{mutex_};
  if (done_with_runs_) return std::nullopt;
  std::shared_ptr<RoomMailbox> room = run_room_.lock();
  if (!room) {
    room = environment_.run_rooms.open({player_.value(), shown_, origin_, weak_from_this()});
    run_room_ = room;
  }
  lock.unlock();
  if (const auto link = message.has_open_run() ? link_.lock() : nullptr)
    link->stay_near(room.get());
  const int weight = message.has_run_move() ? 1 : weight_of_a_transaction;
  room->dispatch(to_room::Request{{}, std::move(message), issue_ticket(weight)});
  return std::nullopt;
}

void Session::leave_run_room() {
  const std::scoped_lock lock{mutex_};
  done_with_runs_ = true;
  if (const auto room = std::exchange(run_room_, {}).lock()) room->post(to_room::Leave{});
}

// These have no answer of their own, so a client could not tell which message to send again. The
// first of each is therefore served whatever the rate.
bool Session::use_exemption(const v1::ClientMessage& message) {
  if (message.has_ready()) return ready_is_exempt_.exchange(false);
  if (message.has_resign()) return resign_is_exempt_.exchange(false);
  return message.has_caught_up() && greeted() && !std::exchange(caught_up_, true);
}

std::optional<v1::Error> Session::over_rate(Instant now) {
  const int limit = environment_.context.settings.message_rate;
  if (limit == 0) return std::nullopt;
  const Rate rate{Duration{std::chrono::seconds{1}} / limit, 2 * limit};
  if (messages_.take(rate, now)) return std::nullopt;

  environment_.context.metrics.limit_hit(Limit::message_rate);
  v1::Error error =
      make_error(v1::ERROR_CODE_RATE_LIMITED,
                 "more than " + std::to_string(limit) + " messages a second: this one was dropped",
                 messages_.wait(rate, now));
  error.set_closing(!refusals_.take({rate.spacing, refusals_before_closing}, now));
  return error;
}

std::optional<v1::Error> Session::route(v1::ClientMessage& message, Instant now) {
  if (auto cause = value_out_of_range(message)) {
    return make_error(v1::ERROR_CODE_BAD_MESSAGE, std::move(*cause));
  }
  const bool for_room = message.has_move() || traits_of(message, false).for_room;
  if (for_room && pass_to_room(message)) return std::nullopt;

  std::unique_lock lock{mutex_};
  const std::optional<PlayerId> player = player_;
  lock.unlock();

  if (message.has_ping()) {
    tell(say::pong(message.ping().id()));
  } else if (message.has_hello()) {
    if (player) return make_error(v1::ERROR_CODE_OUT_OF_ORDER, "you have already said hello");
    if (!environment_.in_touch()) return out_of_touch_error();
    greet(message.hello(), now);
  } else if (!player) {
    return make_error(v1::ERROR_CODE_OUT_OF_ORDER, "say hello first");
  } else if (for_room) {
    tell(say::not_playing(message));
  } else if (as_host_ && !traits_of(message, true).for_hosts) {
    return not_allowed("this connection said as_host, and so cannot play");
  } else if (traits_of(message, true).for_run) {
    return pass_to_run_room(message);
  } else {
    // The lobby may change where the next message belongs, so that one is not read until then.
    environment_.lobby.post(to_lobby::Request{shared_from_this(), *player, std::move(message),
                                              issue_ticket(max_unanswered)});
  }
  return std::nullopt;
}

void Session::greet(const v1::Hello& hello, Instant now) {
  as_host_ = hello.as_host();
  auto answer = [this, wants_status = hello.wants_status(), version = hello.rules_version(),
                 ticket = issue_ticket(max_unanswered)](Result<Identity, v1::Error> who) {
    if (!who) return refuse(who.error());
    if (as_host_) {
      if (!is_named(who->account.id)) return refuse(not_allowed("a host needs a name"));
      const std::string random = environment_.context.runtime.random_bytes(token_random_bytes);
      who->account.acts_for = std::exchange(who->account.id, guest_id_from(random));
    }
    const std::scoped_lock lock{mutex_};
    if (gone_) return;
    player_ = who->account.id;
    shown_ = describe(who->account);
    environment_.lobby.post(to_lobby::Arrival{shared_from_this(), std::move(who->account),
                                              std::move(who->token), wants_status, ticket,
                                              version});
  };
  environment_.authenticator.identify(hello, origin_, now, std::move(answer));
}

void Session::leave_locked() {
  if (const auto room = room_.lock()) room->post(to_room::Leave{{shared_from_this(), stay_}});
  room_.reset();
  ++stay_;
}

// The ticket keeps the session alive.
Ticket Session::issue_ticket(int weight) {
  unanswered_ += weight;
  return {nullptr, [self = shared_from_this(), weight](const void* /*nothing*/) {
            const int before = self->unanswered_.fetch_sub(weight);
            if (before < max_unanswered || before - weight >= max_unanswered) return;
            if (const auto link = self->link_.lock()) link->resume();
          }};
}

}  // namespace tilebout::server

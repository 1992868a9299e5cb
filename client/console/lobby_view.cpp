#include "client/console/lobby_view.hpp"

#include <fmt/format.h>

#include "client/console/lobby_challenges.hpp"
#include "client/console/lobby_crowd.hpp"
#include "client/console/text_rows.hpp"
#include "client/core/invitation_wording.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr std::chrono::seconds alone_after{1};

// Until then the counts may still have the player in the modes of their last seek.
constexpr std::chrono::seconds counted_after{4};

void add_terms(TextRows& rows, const LobbyPicture& picture) {
  const auto rules = rules_in(picture.terms);
  if (!rules || !picture.you) return;
  rows.push_back(
      {{title_of(picture.terms) + ", as " + client::name_of(*picture.you), styles::strong},
       Need::context});
  rows.push_back({{client::goal_of(*rules), styles::quiet}, Need::hint});
}

void add_invitation(TextRows& rows, const LobbyPicture& picture) {
  const v1::Status::Invitation& invitation = picture.status.invitation();
  if (invitation.has_rules()) {
    const std::string host =
        invitation.has_host() ? client::name_and_rating(invitation.host()) : "A friend";
    rows.push_back(
        {{fmt::format("{}{} invites you to play", host, invitation.host().bot() ? ", a bot," : ""),
          styles::accent}});
    rows.push_back({{client::title_of(invitation.rules(), invitation.first_to()) + ", unrated",
                     styles::strong}});
    if (const auto rules = rules_in(invitation)) {
      rows.push_back({{client::goal_of(*rules)}, Need::context});
      rows.push_back({{client::limits_of(*rules)}});
    }
    add_gap(rows);
  } else if (!invitation.accepted()) {
    rows.push_back({{"Looking up the code..."}});
  }
  const std::string absence =
      picture.offline ? "" : client::absence_of(invitation.host(), invitation.host_is());
  if (!absence.empty()) rows.push_back({{absence + "."}});
  if (invitation.accepted()) rows.push_back({{"Waiting for your friend...", styles::accent}});
}

void add_challenge(TextRows& rows, const LobbyPicture& picture) {
  const v1::Status::Challenge& challenge = picture.status.challenge();
  if (challenge.has_opponent()) return add_challenge_sent(rows, challenge, picture.offline);
  const std::string code = wire::printable(challenge.code());
  if (code.empty()) return rows.push_back({{"Asking for a code..."}});
  if (is_for(challenge, picture.terms)) {
    rows.push_back({{"Give your friend this code:"}, Need::context});
  } else {
    rows.push_back(
        {{"Your code for " + client::title_of(challenge.rules(), challenge.first_to()) + ":"}});
  }
  rows.push_back({{"  " + client::spaced_code(code) + "  ", styles::banner}});
  const std::string command = "tilebout play --join " + code + client::server_flag(picture.server);
  rows.push_back({{"They press j, or run: " + command, styles::quiet}, Need::hint});
  rows.push_back({{"Or they open " + client::challenge_link(picture.server, code), styles::quiet},
                  Need::hint});
  if (!challenge.waiting().empty() && !picture.offline) {
    rows.push_back({{who_waits_on(challenge), styles::accent}});
  }
}

void add_seek(TextRows& rows, const LobbyPicture& picture) {
  if (picture.offline) return rows.push_back({{"You join the queue once the server answers."}});
  rows.push_back({{"Looking for an opponent... " + client::clock_text(picture.sought_for)}});
  std::string hint = " ";
  if (picture.sought_for >= alone_after) {
    hint = "Nobody yet. Play a house bot? Press 1 (easy) to 6 (hard). You keep your place.";
  }
  if (picture.terms.first_to > 0) hint = "A series against a house bot takes you out of the queue.";
  if (picture.crowd && picture.sought_for >= counted_after) {
    const std::string other = waiting_elsewhere(*picture.crowd, picture.terms);
    if (!other.empty()) hint = other + ". Press + to take more modes.";
  }
  rows.push_back({{hint, styles::accent}, Need::hint});
}

void add_rematch(TextRows& rows, const v1::Status::Rematch& rematch) {
  const std::string name = client::name_of(rematch.opponent());
  if (rematch.offered()) {
    rows.push_back({{"You have offered " + name + " a rematch."}});
  } else if (rematch.received()) {
    rows.push_back({{name + " wants a rematch: press r", styles::banner}});
  } else {
    rows.push_back({{"r: rematch with " + name, styles::quiet}, Need::hint});
  }
}

void add_status(TextRows& rows, const LobbyPicture& picture) {
  const v1::Status& status = picture.status;
  if (status.has_invitation()) {
    add_invitation(rows, picture);
    if (!status.challenge().code().empty() && !status.challenge().has_opponent()) {
      const std::string code = client::spaced_code(status.challenge().code());
      rows.push_back({{"Your own code " + code + " stays open.", styles::quiet}, Need::hint});
    }
    return;
  }
  if (!status.challenges_received().empty()) add_challenge_received(rows, status, picture.offline);
  add_gap(rows);
  if (status.has_declined_by()) rows.push_back({{who_declined(status), styles::accent}});
  if (status.has_challenge()) add_challenge(rows, picture);
  add_gap(rows);
  if (status.has_seek()) add_seek(rows, picture);
  if (status.has_rematch()) add_rematch(rows, status.rematch());
  if (!first_to_cancel(status) && status.challenges_received().empty() && picture.news.empty()) {
    rows.push_back({{"What will it be?"}, Need::hint});
  }
  add_gap(rows);
  if (picture.crowd && !picture.offline) add_crowd(rows, *picture.crowd);
}

void add_keys(TextRows& rows, const LobbyPicture& picture) {
  const v1::Status& status = picture.status;
  const auto add = [&](const std::string& keys, Need need) {
    rows.push_back({{keys, styles::quiet}, need});
  };
  if (!picture.keys.empty()) return add(picture.keys, Need::fact);
  if (status.has_invitation()) {
    const bool can_accept = status.invitation().has_rules() && !status.invitation().accepted();
    return add(can_accept ? "y: accept   x: decline   ?: rules   q: quit" : "x: cancel   q: quit",
               Need::fact);
  }
  const auto cancellable = first_to_cancel(status);
  std::string by_name = "@: challenge by name   ";
  if (picture.you && !picture.you->guest()) {
    by_name +=
        status.refuses_challenges() ? "b: turn challenges on   " : "b: turn challenges off   ";
  }
  add("1-6: house bot   p: play solo   c: challenge a friend   j: join a friend", Need::context);
  add("n: seek an opponent   m: change mode   +: more modes   f: first to 1-7", Need::context);
  add(by_name + "?: rules", Need::hint);
  if (!status.challenges_received().empty()) {
    return add("y: accept   x: decline   q: quit", Need::fact);
  }
  add((cancellable ? "x: " + cancellable->label + "   " : "") + "q: quit", Need::fact);
}

}  // namespace

std::optional<Cancellable> first_to_cancel(const v1::Status& status) {
  if (status.has_invitation()) return {{v1::ACTIVITY_INVITATION, "decline"}};
  if (status.rematch().offered()) return {{v1::ACTIVITY_REMATCH_OFFER, "withdraw the offer"}};
  if (status.rematch().received()) return {{v1::ACTIVITY_REMATCH, "decline the rematch"}};
  if (status.has_seek()) return {{v1::ACTIVITY_SEEK, "stop looking"}};
  if (status.challenge().has_opponent())
    return {{v1::ACTIVITY_CHALLENGE, "withdraw the challenge"}};
  if (status.has_challenge()) return {{v1::ACTIVITY_CHALLENGE, "cancel the code"}};
  return std::nullopt;
}

std::string who_waits_on(const v1::Status::Challenge& challenge) {
  if (challenge.waiting().empty()) return {};
  const std::string first = client::name_of(challenge.waiting(0));
  if (challenge.has_opponent()) return first + " has accepted your challenge, and is waiting.";
  if (challenge.waiting_size() == 1) return first + " has accepted your code, and is waiting.";
  return fmt::format("{} and {} more have accepted your code, and are waiting.", first,
                     challenge.waiting_size() - 1);
}

std::string what_stays_open(const v1::Status::Challenge& challenge, const v1::Player& you) {
  if (challenge.code().empty()) return {};
  const std::string what = challenge.has_opponent()
                               ? "challenge to " + client::name_of(challenge.opponent())
                               : "code " + client::spaced_code(challenge.code());
  return fmt::format(
      "Your {} stays open for ten minutes. Play as {} again to meet whoever accepts it.\n", what,
      client::name_of(you));
}

Line prompt_for(LobbyQuestion question, const v1::Status& status, bool in_a_series) {
  const v1::Status::Challenge& challenge = status.challenge();
  switch (question) {
    case LobbyQuestion::resign:
      return {in_a_series ? "Resign? y: this match   x: the series" : "Resign? y: yes",
              styles::alarm};
    case LobbyQuestion::leave_series:
      return {"Leave the series, and lose it? y: yes", styles::alarm};
    case LobbyQuestion::replace_code:
      return {fmt::format("A new code cancels {}, which is for {}. Go on? y: yes",
                          client::spaced_code(challenge.code()),
                          client::title_of(challenge.rules(), challenge.first_to())),
              styles::accent};
    case LobbyQuestion::none: break;
  }
  return {};
}

Line unsent_line(std::optional<v1::Activity> cancelled, bool resigning) {
  const std::string when = " once the server answers.";
  if (cancelled == v1::ACTIVITY_SERIES) return {"You leave the series" + when, styles::accent};
  if (resigning) return {"Your resignation is sent" + when, styles::accent};
  return cancelled ? Line{"Your cancel is sent" + when, styles::accent} : Line{};
}

Line wait_line(const v1::Status& status, MatchTime sought_for) {
  if (!status.challenges_received().empty()) return {who_challenges(status), styles::banner};
  if (status.rematch().received()) {
    return {client::name_of(status.rematch().opponent()) + " wants a rematch", styles::banner};
  }
  if (status.has_declined_by()) return {who_declined(status), styles::accent};
  if (status.has_seek()) {
    return {"Looking for an opponent... " + client::clock_text(sought_for), styles::accent};
  }
  const bool waits = status.has_challenge() || status.invitation().accepted();
  return {waits ? "Waiting for your friend..." : "", styles::accent};
}

void add_rematch_and_keys(MatchPicture& picture, const v1::Status& status, bool offers_review) {
  const auto add = [&](const std::string& text) {
    if (!text.empty()) picture.overlay.push_back({text, styles::banner});
  };
  const v1::Status::Rematch& rematch = status.rematch();
  picture.keys = status.has_rematch() ? "r: rematch  " : "";
  if (rematch.offered()) {
    picture.keys = "x: withdraw  ";
    add("Rematch offered. Waiting...");
  } else if (rematch.received()) {
    picture.keys += "x: decline  ";
    add("They want a rematch: press r");
  }
  if (rematch.offered() || rematch.received()) {
    add(client::absence_of(rematch.opponent(), rematch.opponent_is()));
  }
  add(who_waits_on(status.challenge()));
  add(who_declined(status));
  if (!status.challenges_received().empty()) add(who_challenges(status) + ": press o");
  if (offers_review) picture.keys += "v: review  ";
  if (!status.has_seek()) picture.keys += "n: new opponent  ";
  if (status.has_seek() && !rematch.received()) picture.keys += "x: stop looking  ";
  picture.keys += "1-6: house  p: solo  ";
  const bool has_code = status.has_challenge() && !status.challenge().has_opponent();
  picture.keys += has_code ? "c: your code  q: quit" : "o: lobby  q: quit";
}

void draw_lobby(Canvas& canvas, const LobbyPicture& picture) {
  TextRows rows{{{" T I L E B O U T ", styles::banner}, Need::ornament}};
  if (!picture.server_name.empty())
    rows.push_back({{wire::printable(picture.server_name), styles::strong}, Need::hint});
  if (!picture.notice.empty())
    rows.push_back({{wire::printable(picture.notice), styles::accent}, Need::context});
  add_gap(rows);
  // Under an invitation, the player's own choice would be taken for its rules.
  if (!picture.status.has_invitation()) add_terms(rows, picture);
  add_gap(rows);
  for (const Line& line : picture.news) rows.push_back({line});
  add_gap(rows);
  if (!picture.prompt.text.empty()) {
    rows.push_back({picture.prompt});
  } else if (!picture.you) {
    rows.push_back({{"Connecting to " + picture.server.authority() + "..."}});
  } else if (picture.keys.empty()) {
    add_status(rows, picture);
  }
  add_gap(rows);
  add_keys(rows, picture);

  draw_rows(canvas, std::move(rows), canvas.height() / 2 - 8);
}

}  // namespace tilebout::console

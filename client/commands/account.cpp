#include "client/commands/account.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <iostream>

#include "client/console/terminal.hpp"
#include "client/core/fetch.hpp"
#include "client/core/guest_files.hpp"
#include "client/core/registration.hpp"
#include "client/core/token_file.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::commands::account {
namespace {

template <class Answer>
Answer post(const client::Address& server, const std::string& route, const std::string& token,
            const std::string& body) {
  return client::message_from<Answer>(server, client::call(server, {route, token, body}));
}

std::string in_groups_of_four(std::string code) {
  for (std::size_t at = 4; at < code.size(); at += 5) code.insert(at, "-");
  return code;
}

// Two modules to a character, black on white whatever the terminal's colours.
std::string qr_drawing(const v1::QrCode& code) {
  constexpr int margin = 4;
  const int size = code.rows_size();
  const auto is_dark = [&](int row, int column) {
    return row >= 0 && row < size && column >= 0 && std::cmp_less(column, code.rows(row).size()) &&
           code.rows(row)[column] == '1';
  };
  std::string drawing;
  for (int row = -margin; row < size + margin; row += 2) {
    drawing += "\x1b[30;107m";
    for (int column = -margin; column < size + margin; ++column) {
      constexpr std::array halves{" ", "▄", "▀", "█"};
      drawing += halves.at((is_dark(row, column) ? 2 : 0) + (is_dark(row + 1, column) ? 1 : 0));
    }
    drawing += "\x1b[0m\n";
  }
  return drawing;
}

void confirm_deletion_of(const std::string& name) {
  std::cerr << fmt::format(
      "This deletes {} for good, with all ratings, runs and records. Type the name to go on: ",
      name);
  std::string typed;
  std::getline(std::cin, typed);
  if (wire::lower_case(wire::trimmed(typed)) != wire::lower_case(name))
    throw client::Failure{"nothing was deleted"};
}

}  // namespace

Owner Owner::of(const MatchFlags& flags) {
  if (flags.name.empty() && flags.token_file.empty())
    throw client::Failure{"say whose account it is, with --name"};
  Owner owner{address_of(flags.server), flags.token_file};
  if (owner.token_file.empty())
    owner.token_file = client::usual_token_path(owner.server, flags.name);
  owner.token = client::load_token(owner.token_file);
  if (owner.token.empty()) {
    throw client::Failure{"there is no token in " + owner.token_file.string() +
                          ": use the device that has the name"};
  }
  return owner;
}

v1::AccountData Owner::fetch_data() const {
  return client::message_from<v1::AccountData>(server, client::call(server, {"account", token}));
}

// The key stays on the disk until the new token is there, so the name outlives a lost answer.
void replace_token(const MatchFlags& flags) {
  const Owner owner = Owner::of(flags);
  client::check_token_can_be_saved(owner.token_file);
  const client::RegistrationKey key{owner.token_file, "new token"};
  v1::NewTokenRequest request;
  request.set_key(key.load_or_make());
  v1::Credentials fresh;
  try {
    fresh =
        post<v1::Credentials>(owner.server, "account/token", owner.token, wire::to_json(request));
  } catch (const client::Unauthorized& refusal) {
    throw client::Failure{std::string{refusal.what()} +
                          "; if somebody else has replaced it, ask the operator for a new-token"};
  } catch (const client::Failure& failure) {
    throw client::Failure{std::string{failure.what()} + "; it is safe to give this command again"};
  }
  client::save_token(owner.token_file, fresh.token());
  key.remove();
  std::cout << fmt::format("{} has a new token, in {}. Every other device is signed out.\n",
                           client::name_of(fresh.player()), owner.token_file.string());
}

void remove(const MatchFlags& flags, bool confirmed) {
  const Owner owner = Owner::of(flags);
  v1::DeletionRequest request;
  request.set_name(client::name_of(owner.fetch_data().player()));
  if (!confirmed) confirm_deletion_of(request.name());
  std::ignore =
      post<v1::Player>(owner.server, "account/deletion", owner.token, wire::to_json(request));
  std::error_code ignored;
  std::filesystem::remove(owner.token_file, ignored);
  std::cout << request.name() << " is deleted.\n";
}

void show_code(const MatchFlags& flags) {
  const Owner owner = Owner::of(flags);
  const auto made = post<v1::SignInCode>(owner.server, "account/code", owner.token, "");
  const std::string code = in_groups_of_four(wire::printable(made.code()));
  const std::string invitation = client::load_invitation(owner.server);
  const std::string link =
      fmt::format("{}/#/{}sign-in/{}", owner.server.url(),
                  invitation.empty() ? "" : "invite/" + invitation + "/", code);
  if (::isatty(STDOUT_FILENO) == 1 && console::locale_has_unicode()) {
    std::cout << qr_drawing(
        client::fetch<v1::QrCode>(owner.server, "qr?" + client::parameter("text", link).substr(1)));
  }
  std::cout << fmt::format(
      "Your code is {0}. It works once, for {1} minutes, and whoever has it can play as you.\n"
      "On the other device, open {2}\nor run: tilebout account sign-in {0}{3}{4}\n",
      code, made.expires_in_ms() / 60'000, link, client::server_flag(owner.server),
      invitation.empty() ? "" : " --invitation " + invitation);
}

void sign_in(const MatchFlags& flags, const std::string& typed) {
  ServerFlags where = flags.server;
  if (where.invitation.empty() && is_invitation_link(typed)) where.invitation = typed;
  const client::Address server = address_of(where);
  std::filesystem::path file = flags.token_file;
  if (!file.empty() && !client::load_token(file).empty()) {
    throw client::Failure{file.string() +
                          " has a token already, which would be lost: name another file"};
  }
  client::check_token_can_be_saved(file.empty() ? client::usual_token_path(server, "new") : file);
  v1::SignInRequest request;
  request.set_code(id_in(typed));
  const auto given = post<v1::Credentials>(server, "sign-in", "", wire::to_json(request));
  const std::string name = client::name_of(given.player());
  client::save_token(file.empty() ? client::usual_token_path(server, name) : file, given.token());
  std::cout << fmt::format("You are signed in as {0}. Play with {1}\n", name,
                           file.empty() ? "--name " + name : "--token-file " + file.string());
}

}  // namespace tilebout::commands::account

#include "client/commands/account.hpp"
#include "client/flags/flags.hpp"

namespace tilebout::commands {

void add_for_accounts(CLI::App& app, Flags& flags) {
  CLI::App* group = app.add_subcommand(
      "account", "Download or delete your account, or take it to another device");
  group->require_subcommand(1);
  const auto add = [&](const char* name, const char* help) {
    CLI::App* sub = group->add_subcommand(name, help);
    add_name(*sub, flags.match, "Whose account it is");
    add_server(*sub, flags.match.server);
    return sub;
  };

  add("code", "Show a code and a QR code that sign you in on another device")->callback([&] {
    account::show_code(flags.match);
  });

  CLI::App* sub = group->add_subcommand("sign-in", "Sign in here, by a code from another device");
  sub->add_option("CODE", flags.subject, "The code or its link")->required();
  sub->add_option("--token-file", flags.match.token_file,
                  "Keep the token here, not in the config folder")
      ->type_name("FILE");
  add_server(*sub, flags.match.server);
  sub->callback([&] { account::sign_in(flags.match, flags.subject); });

  add("new-token", "Replace a token that has leaked, which signs every other device out")
      ->callback([&] { account::replace_token(flags.match); });

  sub = add("export", "Save all that the server keeps about you");
  sub->add_option("FOLDER", flags.subject, "Where to")->required();
  sub->callback([&] { account::export_to(flags.match, flags.subject); });

  sub = add("delete", "Delete your name, ratings and runs for good");
  sub->add_flag("--yes")->description("Do not ask");
  sub->callback([&flags, sub] { account::remove(flags.match, sub->count("--yes") > 0); });
}

}  // namespace tilebout::commands

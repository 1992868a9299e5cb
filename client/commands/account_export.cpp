// `tilebout account export`.

#include <fmt/format.h>

#include <iostream>
#include <thread>

#include "client/commands/account.hpp"
#include "client/core/fetch.hpp"
#include "client/core/files.hpp"
#include "client/core/progress.hpp"
#include "client/core/token_file.hpp"
#include "proto/text.hpp"
#include "proto/url.hpp"

namespace tilebout::commands::account {
namespace {

// Half of what an address may ask for, so that others there can still use the page.
constexpr std::chrono::milliseconds between_requests{20};

class Exporter {
 public:
  Exporter(client::Address server, std::filesystem::path folder)
      : server_(std::move(server)), folder_(std::move(folder)) {}

  void save(const std::filesystem::path& file, const google::protobuf::Message& message) const {
    client::write_private(folder_ / file, wire::to_json(message) + '\n');
  }

  // The first page, with the list that `rows_of` picks from all of them.
  template <class Listing, class RowsOf>
  Listing fetch_all(const std::string& route, RowsOf rows_of) {
    auto all = client::message_from<Listing>(server_, get(route));
    for (std::string page = all.next_page(); !page.empty();) {
      auto more =
          client::message_from<Listing>(server_, get(route + client::parameter("page", page)));
      rows_of(all)->MergeFrom(*rows_of(more));
      page = more.next_page();
    }
    all.clear_next_page();
    return all;
  }

  // A finished game never changes, so an export that was cut short need not fetch it again.
  void save_game(const std::string& kind, const std::string& id) {
    std::error_code ignored;
    if (!exists(file_for(kind, id), ignored)) save_route(kind, id);
  }

  // What the server no longer has, or has not finished, is left out.
  void save_route(const std::string& kind, const std::string& id) {
    try {
      client::write_private(file_for(kind, id), get(kind + "/" + wire::percent_encoded(id)) + '\n');
    } catch (const client::NotFound&) {
      ++left_out_;
    }
  }

  [[nodiscard]] int left_out() const { return left_out_; }

 private:
  [[nodiscard]] std::filesystem::path file_for(const std::string& kind,
                                               const std::string& id) const {
    return folder_ / kind / (client::as_file_name(id) + ".json");
  }

  std::string get(const std::string& route) {
    std::this_thread::sleep_for(between_requests);
    ++requests_;
    if (progress_.is_due()) progress_.show(fmt::format("{} parts so far", requests_));
    return client::fetch_body(server_, route);
  }

  client::Address server_;
  std::filesystem::path folder_;
  client::Progress progress_;
  int requests_ = 0;
  int left_out_ = 0;
};

std::string export_all(const Owner& owner, const std::filesystem::path& folder) {
  const v1::AccountData data = owner.fetch_data();
  const std::string name = wire::percent_encoded(data.player().name());
  Exporter exporter{owner.server, folder};
  exporter.save("account.json", data);

  const auto profile = exporter.fetch_all<v1::Profile>(
      "players/" + name + "?limit=200", [](v1::Profile& page) { return page.mutable_matches(); });
  exporter.save("profile.json", profile);
  for (const v1::MatchSummary& match : profile.matches())
    exporter.save_game("matches", match.match().id());

  const auto runs = exporter.fetch_all<v1::Runs>(
      "runs?limit=200&player=" + name, [](v1::Runs& page) { return page.mutable_runs(); });
  exporter.save("runs.json", runs);
  for (const v1::RunSummary& run : runs.runs()) exporter.save_game("runs", run.run().id());

  for (const std::string& id : data.tournament_ids()) exporter.save_route("tournaments", id);
  return fmt::format(
      "Saved the account of {} in {}. Matches: {}, runs: {}, tournaments: {}.{}\n",
      wire::printable(data.player().name()), folder.string(), profile.matches_size(),
      runs.runs_size(), data.tournament_ids_size(),
      exporter.left_out() == 0
          ? ""
          : fmt::format(" Of these, {} are only listed, such as open runs.", exporter.left_out()));
}

}  // namespace

void export_to(const MatchFlags& flags, const std::filesystem::path& folder) {
  std::cout << export_all(Owner::of(flags), std::filesystem::absolute(folder));
}

}  // namespace tilebout::commands::account

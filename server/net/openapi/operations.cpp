#include "server/net/openapi/operations.hpp"

#include "engine/modes/definition.hpp"
#include "engine/run.hpp"
#include "server/net/openapi/document.hpp"
#include "server/net/qr_code.hpp"
#include "server/net/route.hpp"
#include "tilebout/v1/account.pb.h"
#include "tilebout/v1/http.pb.h"
#include "tilebout/v1/review.pb.h"

namespace tilebout::server::net::openapi {
namespace {

using Type = Parameter::Type;

Parameter one_of(std::string name, std::string description, std::vector<std::string> choices) {
  return {std::move(name), std::move(description), Type::string, std::move(choices)};
}

Parameter required(Parameter parameter) {
  parameter.required = true;
  return parameter;
}

Parameter limit(int usual = route::default_page_size, int most = route::max_page_size) {
  return {
      .name = "limit",
      .description = "The most entries on a page. The default is " + std::to_string(usual) + ".",
      .type = Type::integer,
      .most = most};
}

Parameter page() { return {"page", "The `nextPage` of an earlier answer."}; }
Parameter match_id() { return {"match", "The match's id."}; }
Parameter run_id() { return {"run", "The run's id."}; }
Parameter tournament_id() { return {"tournament", "The tournament's id."}; }
Parameter player_name() { return {"player", "The player's name."}; }
Parameter own_by_name() { return {"player", "Adds this player's entry as `own`."}; }
Parameter own_by_run() { return {"run", "Adds the entry of this run's player as `own`."}; }
Parameter of_bots() { return {"bots", "The bots' table, in place of people's.", Type::boolean}; }
Parameter waiting() { return {"wait", "With false, it is answered at once.", Type::boolean}; }

Parameter mode() {
  Parameter parameter{"mode", "The ladder's mode."};
  for (const Mode each : all_modes) parameter.choices.emplace_back(traits_of(each).name);
  return parameter;
}

Parameter board(std::string description) {
  Parameter parameter{"board", std::move(description)};
  for (const RunBoard& each : run_boards) parameter.choices.emplace_back(each.name);
  return parameter;
}

template <class Message>
Response ok(std::string description) {
  return {200, std::move(description), {json<Message>()}};
}

Response no_such(const std::string& thing) { return {404, "There is no such " + thing + "."}; }

Response review_ready() { return ok<v1::Review>("The review."); }

Response review_under_way() {
  return {202, "It is not ready. Ask again at the `Location`.", {json<v1::ReviewProgress>()}};
}

Response unreviewable() { return {422, "The game has no network, or is too long."}; }

std::vector<Operation> about_matches() {
  return {
      {.name = "listLiveMatches",
       .path = "/api/v1/live",
       .summary = "The matches that are being played",
       .parameters = {limit(), page()},
       .responses = {ok<v1::LiveMatches>("Newest first.")}},
      {.name = "getActivity",
       .path = "/api/v1/activity",
       .summary = "How many play and wait in each mode",
       .responses = {ok<v1::Crowd>("It may be 2 s old.")}},
      {.name = "getReplay",
       .path = "/api/v1/matches/{match}",
       .summary = "A finished match's replay",
       .parameters = {match_id()},
       .responses = {ok<v1::Replay>("Every move, and the seed."), no_such("finished match")}},
      {.name = "getSeries",
       .path = "/api/v1/series/{series}",
       .summary = "A series, while it runs and after",
       .parameters = {{"series", "The id of the series."}},
       .responses = {ok<v1::Series>("Its players, score and matches."), no_such("series")}},
  };
}

std::vector<Operation> about_players() {
  return {
      {.name = "getProfile",
       .path = "/api/v1/players/{player}",
       .summary = "A player's ratings, matches, tournaments and bests",
       .parameters = {player_name(), limit(), page()},
       .responses = {ok<v1::Profile>("The finished matches come in pages."), no_such("player")}},
      {.name = "getRatingHistory",
       .path = "/api/v1/history/{player}",
       .summary = "Each change of a player's ratings",
       .parameters = {player_name(), limit(route::history_page_size, route::history_page_size),
                      page()},
       .responses = {ok<v1::RatingHistory>("Newest first."), no_such("player")}},
      {.name = "getLeaderboard",
       .path = "/api/v1/leaderboard/{mode}",
       .summary = "A mode's ladder",
       .parameters = {mode(), of_bots(), limit(), page()},
       .responses = {ok<v1::Leaderboard>("Highest first."), no_such("mode")}},
  };
}

std::vector<Operation> about_tournaments() {
  return {
      {.name = "listTournaments",
       .path = "/api/v1/tournaments",
       .summary = "The listed tournaments, or those of one player",
       .parameters = {one_of("state", "Only those in this state.", {"open", "running", "finished"}),
                      {"player", "Those that this player entered."},
                      limit(),
                      page()},
       .responses = {ok<v1::Tournaments>("Newest first."), no_such("player")}},
      {.name = "getTournament",
       .path = "/api/v1/tournaments/{tournament}",
       .summary = "A tournament, with every entrant",
       .parameters = {tournament_id(), one_of("format", "The default is json.", {"json", "csv"})},
       .responses = {{200,
                      "The tournament, or its standings for a spreadsheet.",
                      {json<v1::Tournament>(), {"text/csv"}}},
                     no_such("tournament")}},
      {.name = "listPairings",
       .path = "/api/v1/tournaments/{tournament}/pairings",
       .summary = "Who plays whom in a tournament, and the results",
       .parameters = {tournament_id(),
                      {"round", "Only those of this round.", Type::integer},
                      {"entrant", "Only those of the entrant with this number.", Type::integer},
                      limit(),
                      page()},
       .responses = {ok<v1::Pairings>("Oldest first."), no_such("tournament")}},
  };
}

std::vector<Operation> about_runs() {
  return {
      {.name = "listRuns",
       .path = "/api/v1/runs",
       .summary = "A player's solo runs",
       .parameters = {required(player_name()), board("Only those on this board."), limit(), page()},
       .responses = {ok<v1::Runs>("Newest first, with the open ones."), no_such("player")}},
      {.name = "getRunReplay",
       .path = "/api/v1/runs/{run}",
       .summary = "A finished run's replay",
       .parameters = {run_id(), one_of("format", "The default is json.", {"json", "vrs"})},
       .responses = {{200,
                      "Every move and the seed, or 2048verse's file.",
                      {json<v1::RunReplay>(), {"text/plain"}}},
                     no_such("finished run")}},
      {.name = "listTries",
       .path = "/api/v1/runs/{ghost}/tries",
       .summary = "Each player's best against a run's ghost",
       .parameters = {{"ghost", "The id of the run that was raced."},
                      own_by_name(),
                      own_by_run(),
                      limit(),
                      page()},
       .responses = {ok<v1::Records>("Best first."), no_such("run")}},
      {.name = "listRecords",
       .path = "/api/v1/records/{board}/{measure}",
       .summary = "The best scores on a board, or the least times to a milestone",
       .parameters = {board("Rows by columns."),
                      {"measure", "`score`, or one of the board's milestones, such as 2048."},
                      one_of("period", "In UTC. The default is all.", {"day", "week", "all"}),
                      of_bots(),
                      own_by_name(),
                      own_by_run(),
                      limit(),
                      page()},
       .responses = {ok<v1::Records>("Best first."), no_such("board or milestone")}},
  };
}

std::vector<Operation> about_reviews() {
  return {
      {.name = "reviewMatch",
       .path = "/api/v1/matches/{match}/review",
       .summary = "A finished match's review, which it waits for up to ten minutes",
       .parameters = {match_id(), waiting()},
       .responses = {review_ready(),
                     review_under_way(),
                     no_such("match"),
                     {409, "The match is still being played."},
                     unreviewable()}},
      {.name = "reviewRun",
       .path = "/api/v1/runs/{run}/review",
       .summary = "A finished run's review, which it waits for up to ten minutes",
       .parameters = {run_id(), waiting()},
       .responses = {review_ready(),
                     review_under_way(),
                     no_such("run"),
                     {409, "The run is still being played."},
                     unreviewable()}},
      {.name = "reviewFile",
       .method = "post",
       .path = "/api/v1/reviews",
       .summary = "Review a match's or a run's replay, or a .vrs file, without waiting",
       .request = Body{"application/octet-stream"},
       .responses = {review_ready(),
                     review_under_way(),
                     {400, "The file is no replay, or does not verify."},
                     {409, "The file may be a copy of a game that is still being played."},
                     {411, "The request has no `Content-Length`."},
                     {413, "The file is over 8 MiB."},
                     unreviewable()}},
      {.name = "getReview",
       .path = "/api/v1/reviews/{key}",
       .summary = "A review that was asked for, which it waits for up to ten minutes",
       .parameters = {{"key", "The end of an earlier answer's `Location`."}, waiting()},
       .responses = {review_ready(),
                     review_under_way(),
                     {404, "The review was dropped, or never finished: send its file again."}}},
  };
}

std::vector<Operation> about_accounts() {
  const Response bad_body{400, "The body is not valid."};
  return {
      {.name = "getAccount",
       .path = "/api/v1/account",
       .summary = "What is kept of the player and shown nowhere else",
       .needs_token = true,
       .responses = {ok<v1::AccountData>("The other routes have the rest.")}},
      {.name = "replaceToken",
       .method = "post",
       .path = "/api/v1/account/token",
       .summary = "Voids the token, and gives a new one",
       .needs_token = true,
       .request = json<v1::NewTokenRequest>(),
       .responses = {ok<v1::Credentials>("A repeat gives the same."), bad_body}},
      {.name = "deleteAccount",
       .method = "post",
       .path = "/api/v1/account/deletion",
       .summary = "Deletes the player's name, ratings and runs",
       .needs_token = true,
       .request = json<v1::DeletionRequest>(),
       .responses = {ok<v1::Player>("Who was deleted."), bad_body}},
      {.name = "makeSignInCode",
       .method = "post",
       .path = "/api/v1/account/code",
       .summary = "A code that signs the player in on another device",
       .needs_token = true,
       .responses = {ok<v1::SignInCode>("It works once.")}},
      {.name = "signIn",
       .method = "post",
       .path = "/api/v1/sign-in",
       .summary = "Trades such a code for the player's token",
       .request = json<v1::SignInRequest>(),
       .responses = {ok<v1::Credentials>("The code is now spent."), bad_body, no_such("code")}},
  };
}

std::vector<Operation> about_the_server() {
  return {
      {.name = "getServerInfo",
       .path = "/api/v1/server",
       .summary = "The server's name and notice",
       .responses = {ok<v1::ServerInfo>("It needs no invitation.")}},
      {.name = "getQrCode",
       .path = "/api/v1/qr",
       .summary = "A text as a QR code",
       .parameters = {required({"text", "Up to " + std::to_string(longest_qr_text) + " bytes."})},
       .responses = {ok<v1::QrCode>("Its modules.")}},
      {.name = "getDescription",
       .path = std::string{own_path},
       .summary = "This description",
       .responses = {{200, "An OpenAPI document.", {{"application/json"}}}}},
      {.name = "getHealth",
       .path = "/healthz",
       .summary = "Whether the process serves",
       .responses = {{200, "It does.", {{"text/plain"}}}}},
      {.name = "getReadiness",
       .path = "/readyz",
       .summary = "Whether matches can be played",
       .responses = {{200, "They can.", {{"text/plain"}}}}},
  };
}

}  // namespace

std::vector<Operation> operations() {
  std::vector<Operation> all;
  for (const auto group : {about_matches, about_players, about_tournaments, about_runs,
                           about_reviews, about_accounts, about_the_server}) {
    for (Operation& operation : group()) all.push_back(std::move(operation));
  }
  return all;
}

}  // namespace tilebout::server::net::openapi

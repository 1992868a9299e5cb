#include "server/store/postgres.hpp"

#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>

#include <bit>
#include <cctype>
#include <vector>

#include "proto/text.hpp"
#include "server/core/base/startup_error.hpp"

namespace tilebout::server::postgres {
namespace {

// Past this many, the answers are waited for, so that no buffer grows without limit.
constexpr int max_unanswered = 1'000;

// PostgreSQL's numbers for the types of a Value, in its order.
constexpr std::array<Oid, std::variant_size_v<sql::Value>> type_ids{20, 701, 25, 17};
constexpr int binary_form = 1;

using Answer = std::unique_ptr<PGresult, decltype(&PQclear)>;

class Table final : public sql::Rows {
 public:
  explicit Table(Answer answer) : answer_(std::move(answer)) {}

  bool next() override { return ++row_ < PQntuples(answer_.get()); }

  [[nodiscard]] bool is_null(int column) const override {
    return PQgetisnull(answer_.get(), row_, column) != 0;
  }

  // Of any width. Only a bigint is ever below zero.
  [[nodiscard]] std::int64_t integer(int column) const override {
    std::uint64_t bits = 0;
    for (const char byte : bytes(column)) bits = bits << 8 | static_cast<unsigned char>(byte);
    return static_cast<std::int64_t>(bits);
  }

  [[nodiscard]] double real(int column) const override {
    return std::bit_cast<double>(integer(column));
  }

  [[nodiscard]] std::string_view bytes(int column) const override {
    return {PQgetvalue(answer_.get(), row_, column),
            static_cast<std::size_t>(PQgetlength(answer_.get(), row_, column))};
  }

 private:
  Answer answer_;
  int row_ = -1;
};

// Values in the binary form, as libpq wants them.
struct Parameters {
  explicit Parameters(std::span<const sql::Value> values) : forms(values.size(), binary_form) {
    numbers.reserve(values.size());
    for (const sql::Value& value : values) {
      types.push_back(type_ids.at(value.index()));
      const std::string_view bytes =
          std::visit([this](auto what) { return this->of(what); }, value);
      starts.push_back(bytes.data());
      lengths.push_back(static_cast<int>(bytes.size()));
    }
  }

  // A null pointer would stand for NULL.
  static std::string_view of(std::string_view text) { return text.empty() ? "" : text; }
  static std::string_view of(sql::Blob blob) { return of(blob.bytes); }
  std::string_view of(double value) { return of(std::bit_cast<std::int64_t>(value)); }

  std::string_view of(std::int64_t value) {
    return {reinterpret_cast<const char*>(&numbers.emplace_back(htobe64(value))), sizeof value};
  }

  std::vector<std::uint64_t> numbers;
  std::vector<Oid> types;
  std::vector<const char*> starts;
  std::vector<int> lengths;
  std::vector<int> forms;
};

std::string translated(std::string_view sql) {
  constexpr std::string_view hint = " INDEXED BY ";
  std::string text;
  for (int unnumbered = 0; !sql.empty(); sql.remove_prefix(1)) {
    if (sql.starts_with(hint)) sql.remove_prefix(sql.find(' ', hint.size()));
    if (sql.front() != '?') {
      text += sql.front();
    } else {
      const bool numbered = sql.size() > 1 && std::isdigit(sql[1]) != 0;
      text += numbered ? "$" : '$' + std::to_string(++unnumbered);
    }
  }
  return text;
}

// Whether libpq may have taken a piece of a password for a host, a user or a database, which its
// errors repeat. A password's bare @ or / does that, and so does an @ in a query with no / before
// it.
bool may_misplace_a_password(std::string_view url) {
  url.remove_prefix(url.find("://") + 3);
  if (const std::size_t end = url.find_first_of("@/"); end < url.size() && url[end] == '@') {
    if (url.find('=', url.find('?')) < end) return true;
    url.remove_prefix(end + 1);
  }
  const std::string_view before_query = url.substr(0, url.find('?'));
  return before_query.find_first_of("@=") != std::string_view::npos;
}

// libpq decides what a URL is. This only keeps its errors from showing a password.
void check_url(const std::string& url) {
  const std::string advice =
      "in a password, write @ as %40, / as %2F, # as %23 and % as %25, and put /DATABASE before a "
      "?";
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options{
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree};
  if (!options) {
    throw StartupError{"the --database URL is malformed or has an unknown parameter; " + advice};
  }
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    const std::string_view keyword = option->keyword;
    const std::string_view value = option->val == nullptr ? "" : option->val;
    if (keyword == "port" && value.find_first_not_of("0123456789,+ ") != std::string_view::npos) {
      throw StartupError{"the --database URL's port is no number; " + advice};
    }
    // A socket's path may have an @. A name may not, and must not be sent to a name server.
    if (keyword == "host" && value.find_first_of("@=&", 1) < value.find('/')) {
      throw StartupError{"the --database URL's host is no host name; " + advice};
    }
  }
  if (!may_misplace_a_password(url)) return;
  const std::array<const char*, 3> keys{"connect_timeout", "dbname", nullptr};
  const std::array<const char*, 3> values{"2", url.c_str(), nullptr};
  const std::unique_ptr<PGconn, decltype(&PQfinish)> trial{
      PQconnectdbParams(keys.data(), values.data(), 1), PQfinish};
  if (PQstatus(trial.get()) != CONNECTION_OK) {
    throw StartupError{
        "cannot connect by the --database URL, and the cause might show a password; " + advice};
  }
}

std::string first_line(const char* text) {
  const std::string_view all = text == nullptr ? "" : text;
  return wire::printable(all.substr(0, all.find('\n')));
}

}  // namespace

Connection::Connection(std::string url, std::chrono::seconds patience)
    : url_(std::move(url)), patience_(patience) {
  check_url(url_);
}

std::unique_ptr<sql::Rows> Connection::fetch(const char* sql, std::span<const sql::Value> values) {
  send(sql, values);
  return await_answers();
}

void Connection::execute(const char* sql, std::span<const sql::Value> values) {
  send(sql, values);
  if (unanswered_ >= max_unanswered) await_answers();
}

void Connection::begin_alone() {
  // Should this process be frozen, it must not keep the servers waiting.
  run("BEGIN");
  run("SET LOCAL idle_in_transaction_session_timeout = '3s'");
  go_on_alone();
}

void Connection::begin_beside_play() {
  run("BEGIN ISOLATION LEVEL READ COMMITTED");
  run("SET LOCAL idle_in_transaction_session_timeout = '3s'");
  run("LOCK TABLE players IN ROW SHARE MODE");
}

void Connection::commit() {
  run("COMMIT");
  await_answers();
}

void Connection::roll_back() noexcept {
  if (unanswered_ > 0 || PQtransactionStatus(handle_.get()) != PQTRANS_IDLE) handle_.reset();
}

void Connection::run_script(const std::string& sql) {
  connect_if_needed();
  await_answers();
  require(PQexitPipelineMode(handle_.get()) == 1);
  const Answer answer{PQexec(handle_.get(), sql.c_str()), PQclear};
  require(PQresultStatus(answer.get()) != PGRES_FATAL_ERROR);
  require(PQenterPipelineMode(handle_.get()) == 1);
}

void Connection::Finish::operator()(pg_conn* handle) const { PQfinish(handle); }

void Connection::connect_if_needed() {
  if (handle_) {
    if (unanswered_ > 0 || PQtransactionStatus(handle_.get()) != PQTRANS_IDLE) return;
    // All that a database says unasked is goodbye.
    pollfd socket{PQsocket(handle_.get()), POLLIN, 0};
    if (::poll(&socket, 1, 0) == 0) return;
  }
  // The URL comes last, and so has the last word.
  const std::array<const char*, 5> keys{"connect_timeout", "fallback_application_name",
                                        "client_encoding", "dbname", nullptr};
  const std::array<const char*, 5> values{"2", "tilebout", "UTF8", url_.c_str(), nullptr};
  handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  statements_.clear();
  unanswered_ = 0;
  require(PQstatus(handle_.get()) == CONNECTION_OK);
  PQsetNoticeProcessor(
      handle_.get(), [](void* /*nothing*/, const char* /*notice*/) {}, nullptr);
  require(PQsetnonblocking(handle_.get(), 1) == 0);
  require(PQenterPipelineMode(handle_.get()) == 1);
  try {
    // Or the locks of a machine that has lost power would be kept for two hours.
    integer(
        "SELECT 1, set_config('tcp_keepalives_idle', '5', false),"
        " set_config('tcp_keepalives_interval', '2', false),"
        " set_config('tcp_keepalives_count', '3', false),"
        " set_config('tcp_user_timeout', '11000', false)");
    if (prepare_) prepare_();
  } catch (const StoreError&) {
    handle_.reset();
    throw;
  }
}

void Connection::send(const char* sql, std::span<const sql::Value> values) {
  connect_if_needed();
  const Parameters parameters{values};
  const auto count = static_cast<int>(values.size());
  std::string& name = statements_[sql];
  if (name.empty()) {
    name = 's' + std::to_string(statements_.size());
    require(PQsendPrepare(handle_.get(), name.c_str(), translated(sql).c_str(), count,
                          parameters.types.data()) == 1);
  }
  require(PQsendQueryPrepared(handle_.get(), name.c_str(), count, parameters.starts.data(),
                              parameters.lengths.data(), parameters.forms.data(),
                              binary_form) == 1);
  ++unanswered_;
}

// Returns the last.
std::unique_ptr<sql::Rows> Connection::await_answers() {
  require(PQpipelineSync(handle_.get()) == 1);
  unanswered_ = 0;
  for (int unsent = 0; (unsent = PQflush(handle_.get())) != 0;) {
    require(unsent > 0);
    await_socket(true);
  }
  for (Answer last{nullptr, PQclear};;) {
    while (PQisBusy(handle_.get()) != 0) await_socket(false);
    Answer answer{PQgetResult(handle_.get()), PQclear};
    if (!answer) {
      require(PQstatus(handle_.get()) == CONNECTION_OK);
    } else if (PQresultStatus(answer.get()) == PGRES_FATAL_ERROR) {
      const char* cause = PQresultErrorField(answer.get(), PG_DIAG_MESSAGE_PRIMARY);
      fail(first_line(cause != nullptr ? cause : PQresultErrorMessage(answer.get())),
           first_line(PQresultErrorField(answer.get(), PG_DIAG_SQLSTATE)));
    } else if (PQresultStatus(answer.get()) == PGRES_PIPELINE_SYNC) {
      return std::make_unique<Table>(std::move(last));
    } else {
      last = std::move(answer);
    }
  }
}

void Connection::await_socket(bool writing) {
  pollfd socket{PQsocket(handle_.get()), static_cast<short>(writing ? POLLIN | POLLOUT : POLLIN)};
  const auto limit = static_cast<int>(std::chrono::milliseconds{patience_}.count());
  if (::poll(&socket, 1, limit) == 0) fail("the database does not answer");
  require(PQconsumeInput(handle_.get()) == 1);
}

void Connection::fail(const std::string& cause, const std::string& code) {
  handle_.reset();
  throw Refused{cause, code};
}

void Connection::require(bool succeeded) {
  if (!succeeded) fail(first_line(PQerrorMessage(handle_.get())));
}

}  // namespace tilebout::server::postgres

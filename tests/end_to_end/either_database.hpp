#pragma once

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {

// Puts a fixture on the database that the test's parameter names: "sqlite" or "postgres".
template <class Fixture>
class OnEitherDatabase : public Fixture, public ::testing::WithParamInterface<std::string> {
 protected:
  OnEitherDatabase() {
    if (GetParam() == "postgres") this->database_url = postgres.emplace().url();
  }

  // The next start is then on PostgreSQL. The server must be down.
  void import_if_on_sqlite() {
    if (postgres) return;
    const std::string file = this->database();
    this->database_url = postgres.emplace().url();
    must_run(this->operator_command({"import", file}));
  }

  std::optional<Postgres> postgres;
};

}  // namespace tilebout::testing

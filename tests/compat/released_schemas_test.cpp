#include <gtest/gtest.h>

#include "server/store/postgres_schema.hpp"
#include "server/store/sqlite_schema.hpp"
#include "tests/compat/released_files.hpp"
#include "tests/end_to_end/process.hpp"

namespace tilebout::testing {
namespace {

// A database that has run one will never run it again, so an edit would make two schemas.
TEST(ReleasedMigrations, AreNeverEdited) {
  EXPECT_EQ(server::sqlite::migrations.front(),
            contents_of(released_file("migrations/sqlite-1.sql")));
  EXPECT_EQ(server::postgres::migrations.front(),
            contents_of(released_file("migrations/postgres-1.sql")));
}

// Renewing it between releases would hide from `buf breaking` all that had been broken.
TEST(ReleasedProtocol, HasTheBaselineOfTheLastRelease) {
  EXPECT_EQ(must_run({"sha256sum"}, contents_of(in_source("proto/released.binpb"))),
            "e54a89a8ce161f34eb2eb0824065b9f5ba43ce574026b18cd8431f0f380d78d6  -\n");
}

}  // namespace
}  // namespace tilebout::testing

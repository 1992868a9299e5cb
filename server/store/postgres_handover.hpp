#pragma once

#include <vector>

#include "server/core/storage/node_registry.hpp"
#include "server/store/sql.hpp"

// What is done with the journal of a node that has gone. Each runs in a transaction that has locked
// the node's row. A damaged row fails none of them, or it would stop every node in turn.
namespace tilebout::server::postgres {

void read_journal_of(sql::Connection& db, NodeId node, const journal::Visitor& visit);

// Turns the rows of its journal into saved parts.
void save_journal_of(sql::Connection& db, NodeId node);

struct Folded {
  bool finished = true;
  std::vector<MatchNumber> damaged;  // For the caller to set aside.
};

// Moves some megabytes of its saved parts into their matches' rows, where a node of any release
// finds them.
[[nodiscard]] Folded fold_saved_parts_of(sql::Connection& db, NodeId node);

}  // namespace tilebout::server::postgres

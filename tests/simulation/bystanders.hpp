#pragma once

#include <functional>
#include <memory>
#include <string>

#include "tests/simulation/stage.hpp"

namespace tilebout::testing {

// A new guest each time, who sends one request and crashes once it has led to a code or a match.
class CrashLoop {
 public:
  CrashLoop(Stage& stage, std::function<std::string()> address)
      : stage_(stage), address_(std::move(address)) {}

  // Does nothing while the last one is still running.
  void start(const std::string& request);
  void stop();

 private:
  Stage& stage_;
  std::function<std::string()> address_;
  std::shared_ptr<FakeServer::Wire> wire_;
};

// While all is calm, two guests seek each other beside a crash loop and a result that cannot be
// stored. Throws Violation unless they soon start a match, and are never held for storage.
void require_bystanders_to_meet(Stage& stage, CrashLoop& script);

}  // namespace tilebout::testing

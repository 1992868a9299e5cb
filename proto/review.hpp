#pragma once

#include "engine/review/review.hpp"
#include "tilebout/v1/review.pb.h"

namespace tilebout::wire {

[[nodiscard]] v1::Review to_proto(const review::Review& review);

}  // namespace tilebout::wire

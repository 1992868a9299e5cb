#pragma once

namespace tilebout::wire {

// Protobuf would otherwise print a line for each malformed message that it is given. This holds for
// the whole process. Not public.
void silence_protobuf();

}  // namespace tilebout::wire

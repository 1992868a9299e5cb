# cmake -DINPUT=... -DOUTPUT=... -P embed-descriptors.cmake writes the C++ that holds that file, for
# server/net/openapi/descriptor_set.hpp.

file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
file(WRITE ${OUTPUT} "#include \"server/net/openapi/descriptor_set.hpp\"
using namespace std::string_view_literals;
std::string_view tilebout::server::net::openapi::descriptor_set() { return \"${bytes}\"sv; }
")

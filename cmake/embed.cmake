# cmake -DFOLDER=... -DFILES=a,b -DOUTPUT=... -P embed.cmake writes the C++ that holds those files,
# for server/net/page_files.hpp.

string(REPLACE "," ";" FILES "${FILES}")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} hex HEX)
  file(SHA256 ${FOLDER}/${name} digest)
  string(SUBSTRING ${digest} 0 20 digest)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "  {\"/${name}\", \"\\\"${digest}\\\"\", \"${bytes}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/net/page_files.hpp\"
using namespace std::string_view_literals;
namespace tilebout::server::net {
constexpr PageFile files[] = {
${entries}};
std::span<const PageFile> page_files() { return files; }
}
")

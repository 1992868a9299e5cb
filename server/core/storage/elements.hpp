#pragma once

#include <google/protobuf/io/coded_stream.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace tilebout::server {

// Visits the elements of a serialized message whose only field is number 1, a list of `Element`.
// It stops, and returns false, at the first that cannot be read. Parsing the whole message would
// take ten times its size in memory, and give nothing of one that is cut short.
template <class Element, class Visit>
[[nodiscard]] bool for_each_element(std::string_view message, const Visit& visit) {
  constexpr std::uint32_t tag = 1 << 3 | 2;
  const auto length = static_cast<int>(message.size());
  google::protobuf::io::CodedInputStream in{reinterpret_cast<const std::uint8_t*>(message.data()),
                                            length};
  Element element;
  for (std::string bytes; in.CurrentPosition() < length;) {
    int size = 0;
    if (in.ReadTag() != tag || !in.ReadVarintSizeAsInt(&size) || !in.ReadString(&bytes, size) ||
        !element.ParseFromString(bytes)) {
      return false;
    }
    visit(element);
  }
  return true;
}

}  // namespace tilebout::server

#pragma once

#include <cstdint>
#include <string_view>

#include "proto/protobuf_log.hpp"

// Defines libFuzzer's entry point as a call of `function` with the input.
#define TILEBOUT_FUZZ(function)                                                       \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { \
    tilebout::wire::silence_protobuf();                                               \
    function(std::string_view{reinterpret_cast<const char*>(data), size});            \
    return 0;                                                                         \
  }

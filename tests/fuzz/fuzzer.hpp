#pragma once

#include <google/protobuf/stubs/logging.h>

#include <cstdint>
#include <string_view>

// Defines libFuzzer's entry point as a call of `function` with the input.
#define TILEBOUT_FUZZ(function)                                                       \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { \
    google::protobuf::SetLogHandler(nullptr);                                         \
    function(std::string_view{reinterpret_cast<const char*>(data), size});            \
    return 0;                                                                         \
  }

#pragma once

#include <cstdint>
#include <memory>

#include "server/core/storage/store_reader.hpp"
#include "server/store/sqlite_file.hpp"

namespace tilebout::server::sqlite {

// What a commit is sure to survive.
enum class Durability : std::uint8_t {
  crash,      // The death of the process. A power cut may lose the last commits, but no more.
  power_cut,  // Each commit waits for the disk.
};

[[nodiscard]] std::unique_ptr<Store> open_store(const File& file, Durability durability);
[[nodiscard]] std::unique_ptr<StoreReader> open_reader(const File& file);

}  // namespace tilebout::server::sqlite

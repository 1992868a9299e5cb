tilebout_library(bots
  heuristic.cpp learning.cpp network.cpp pages.cpp reloading.cpp search.cpp strategy.cpp
  weights_file.cpp
  master/amateur.cpp
  master/battle.cpp
  master/battle_course.cpp
  master/classic.cpp
  master/duel.cpp
  master/duel_course.cpp
  master/games.cpp
  master/packed_weights.cpp
  master/race.cpp
  master/small_boards.cpp
  PUBLIC tilebout::engine)

# Each is a file in master/networks, which scripts/train-networks makes.
set(networks
  4x4
  3x4
  3x3
  2x4
  race
  battle
  duel
)

# The engine alone has never needed more than OpenSSL, so without zstd it leaves out the networks.
find_library(TILEBOUT_ZSTD zstd)
find_path(TILEBOUT_ZSTD_HEADERS zstd.h)
if(NOT TILEBOUT_ZSTD OR NOT TILEBOUT_ZSTD_HEADERS)
  if(TILEBOUT_PROGRAMS)
    message(FATAL_ERROR "Tilebout needs zstd: install libzstd-dev")
  endif()
  message(STATUS "Tilebout: there is no zstd, so level 6 will play as level 5")
  target_sources(tilebout_bots PRIVATE master/unshipped.cpp)
  return()
endif()

set(embeddings "")
set(offers "")
foreach(network IN LISTS networks)
  string(APPEND embeddings "TILEBOUT_EMBED(${network})\n")
  string(APPEND offers "  TILEBOUT_OFFER(${network})\n")
endforeach()
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
configure_file(master/embedded.cpp.in ${embedded} @ONLY)
list(TRANSFORM networks REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/master/networks/\\1.zst")
set_source_files_properties(${embedded} PROPERTIES
  OBJECT_DEPENDS "${networks}" SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-lto)
target_sources(tilebout_bots PRIVATE master/packed_file.cpp master/shipped.cpp ${embedded})
target_include_directories(tilebout_bots PRIVATE ${TILEBOUT_ZSTD_HEADERS})

# By the library's own name, so that an outside project needs no development package of zstd.
if(EXISTS ${TILEBOUT_ZSTD}.1)
  set(TILEBOUT_ZSTD ${TILEBOUT_ZSTD}.1)
endif()
target_link_libraries(tilebout_bots PRIVATE ${TILEBOUT_ZSTD})

set(schemas tilebout/v1/game tilebout/v1/run tilebout/v1/tournament tilebout/v1/client
  tilebout/v1/server tilebout/v1/http tilebout/v1/review tilebout/v1/account
  tilebout/storage/v1/journal tilebout/storage/v1/run_rows tilebout/storage/v1/tournament_rows tilebout/cluster/v1/letters)
list(TRANSFORM schemas APPEND .proto OUTPUT_VARIABLE inputs)
list(TRANSFORM schemas APPEND .pb.cc OUTPUT_VARIABLE sources)
list(TRANSFORM schemas APPEND .pb.h OUTPUT_VARIABLE headers)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
list(TRANSFORM sources PREPEND ${generated}/)
list(TRANSFORM headers PREPEND ${generated}/)

get_target_property(well_known_types protobuf::libprotobuf INTERFACE_INCLUDE_DIRECTORIES)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc -I. -I${well_known_types} --cpp_out=${generated} ${inputs}
  DEPENDS ${inputs}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the protocol's classes")

# Generated code is not ours to warn about, and its files cannot share one translation unit.
add_library(tilebout_messages STATIC ${sources})
set_target_properties(tilebout_messages PROPERTIES UNITY_BUILD OFF)
target_compile_features(tilebout_messages PUBLIC cxx_std_20)
target_include_directories(tilebout_messages SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(tilebout_messages PUBLIC protobuf::libprotobuf)

tilebout_library(proto
  codec.cpp convert.cpp events.cpp hot_read.cpp hot_write.cpp plain_text.cpp protobuf_log.cpp
  replay.cpp run.cpp text.cpp url.cpp vrs.cpp
  PUBLIC tilebout::engine tilebout_messages
  PRIVATE $<BUILD_INTERFACE:Boost::url> $<BUILD_INTERFACE:ICU::uc>)

# The sanitizers' builds are otherwise not optimised, and this reads each byte of an upload.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0.*-fsanitize")
  target_compile_options(tilebout_proto PRIVATE -O1)
endif()

# Apart from the rest, since that is installed and the review is not.
tilebout_library(review_proto match_or_run.cpp review.cpp PUBLIC tilebout::proto tilebout::review)

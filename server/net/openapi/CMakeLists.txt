# The descriptors that protoc compiles into the classes have no comments, so the server has a set that does.
set(proto ${PROJECT_SOURCE_DIR}/proto)
file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${proto} ${proto}/tilebout/v1/*.proto)
list(TRANSFORM schemas PREPEND ${proto}/ OUTPUT_VARIABLE schema_files)
get_target_property(well_known_types protobuf::libprotobuf INTERFACE_INCLUDE_DIRECTORIES)
add_custom_command(
  OUTPUT descriptor_set.cc
  COMMAND protobuf::protoc -I${proto} -I${well_known_types} --include_imports --include_source_info
          --descriptor_set_out=descriptor_set.binpb ${schemas}
  COMMAND ${CMAKE_COMMAND} -DINPUT=descriptor_set.binpb -DOUTPUT=descriptor_set.cc
          -P ${PROJECT_SOURCE_DIR}/cmake/embed-descriptors.cmake
  DEPENDS ${schema_files} ${PROJECT_SOURCE_DIR}/cmake/embed-descriptors.cmake
  COMMENT "Embedding the protocol's descriptors")
set_source_files_properties(descriptor_set.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)

tilebout_library(server_openapi descriptor_set.cc document.cpp operations.cpp schemas.cpp
  PRIVATE tilebout::proto nlohmann_json::nlohmann_json)
tilebout_optimise_lightly(tilebout_server_openapi)

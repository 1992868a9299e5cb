#pragma once

#include <google/protobuf/descriptor.h>

#include <nlohmann/json.hpp>
#include <string>

namespace tilebout::server::net::openapi {

using Json = nlohmann::ordered_json;

// The schemas of messages as `wire::to_json` writes them, with the comments of their .proto files.
class Schemas {
 public:
  Schemas();

  // Adds the message's schema, with all that it refers to, and gives a reference to it.
  [[nodiscard]] Json reference_to(const google::protobuf::Descriptor& message);

  // By name, for the document's `components`.
  [[nodiscard]] const Json& all() const { return all_; }

 private:
  [[nodiscard]] Json add(const google::protobuf::Descriptor& message);
  [[nodiscard]] Json add(const google::protobuf::EnumDescriptor& values);
  [[nodiscard]] Json of_field(const google::protobuf::FieldDescriptor& field);
  [[nodiscard]] Json of_one_value(const google::protobuf::FieldDescriptor& field);

  google::protobuf::DescriptorPool commented_;
  Json all_ = Json::object();
};

}  // namespace tilebout::server::net::openapi

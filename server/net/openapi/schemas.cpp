#include "server/net/openapi/schemas.hpp"

#include <google/protobuf/descriptor.pb.h>

#include <boost/algorithm/string/replace.hpp>

#include "engine/check.hpp"
#include "proto/text.hpp"
#include "server/net/openapi/descriptor_set.hpp"

namespace tilebout::server::net::openapi {
namespace {

namespace pb = google::protobuf;

template <class Described>
std::string comment_on(const Described& described) {
  pb::SourceLocation place;
  if (!described.GetSourceLocation(&place)) return {};
  const std::string text = place.leading_comments + place.trailing_comments;
  return std::string{wire::trimmed(boost::replace_all_copy(text, "\n ", "\n"))};
}

// OpenAPI 3.0 ignores whatever stands beside a reference.
Json with_description(Json schema, const std::string& description) {
  if (description.empty()) return schema;
  if (schema.contains("$ref")) schema = {{"allOf", Json::array({schema})}};
  schema["description"] = description;
  return schema;
}

// Without the package, as in "Replay.Move".
template <class Type>
std::string schema_name(const Type& type) {
  return std::string{type.full_name()}.substr(type.file()->package().size() + 1);
}

Json reference(const std::string& name) { return {{"$ref", "#/components/schemas/" + name}}; }

Json scalar(const char* type, const char* format) { return {{"type", type}, {"format", format}}; }

}  // namespace

Schemas::Schemas() {
  pb::FileDescriptorSet files;
  TILEBOUT_CHECK(files.ParseFromString(std::string{descriptor_set()}));
  for (const pb::FileDescriptorProto& file : files.file()) {
    TILEBOUT_CHECK(commented_.BuildFile(file) != nullptr);
  }
}

Json Schemas::reference_to(const pb::Descriptor& message) {
  const pb::Descriptor* commented = commented_.FindMessageTypeByName(message.full_name());
  TILEBOUT_CHECK(commented != nullptr);
  return add(*commented);
}

// Other properties are allowed, since a later release may add fields.
Json Schemas::add(const pb::Descriptor& message) {
  if (message.full_name() == "google.protobuf.Timestamp") return scalar("string", "date-time");
  const std::string name = schema_name(message);
  if (all_.contains(name)) return reference(name);
  all_[name] = nullptr;  // It may contain itself.

  Json schema = with_description({{"type", "object"}}, comment_on(message));
  schema["properties"] = Json::object();
  for (int i = 0; i < message.field_count(); ++i) {
    const pb::FieldDescriptor& field = *message.field(i);
    const std::string key{field.json_name()};
    schema["properties"][key] = with_description(of_field(field), comment_on(field));
    if (!field.has_presence()) schema["required"].push_back(key);
  }
  all_[name] = std::move(schema);
  return reference(name);
}

Json Schemas::add(const pb::EnumDescriptor& values) {
  Json schema{{"type", "string"}};
  std::string description = comment_on(values) + "\n";
  for (int i = 0; i < values.value_count(); ++i) {
    const std::string value{values.value(i)->name()};
    schema["enum"].push_back(value);
    const std::string comment = comment_on(*values.value(i));
    if (!comment.empty()) description.append("\n- `").append(value).append("`: ").append(comment);
  }
  const std::string name = schema_name(values);
  all_[name] = with_description(std::move(schema), std::string{wire::trimmed(description)});
  return reference(name);
}

Json Schemas::of_field(const pb::FieldDescriptor& field) {
  if (field.is_map()) {
    const pb::FieldDescriptor& value = *field.message_type()->map_value();
    return {{"type", "object"}, {"additionalProperties", of_one_value(value)}};
  }
  if (field.is_repeated()) return {{"type", "array"}, {"items", of_one_value(field)}};
  return of_one_value(field);
}

// Protobuf writes a 64-bit number as a string. OpenAPI's int32 is too small for a uint32.
Json Schemas::of_one_value(const pb::FieldDescriptor& field) {
  using Field = pb::FieldDescriptor;
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE: return add(*field.message_type());
    case Field::CPPTYPE_ENUM: return add(*field.enum_type());
    case Field::CPPTYPE_BOOL: return {{"type", "boolean"}};
    case Field::CPPTYPE_INT32: return scalar("integer", "int32");
    case Field::CPPTYPE_UINT32: return {{"type", "integer"}, {"format", "int64"}, {"minimum", 0}};
    case Field::CPPTYPE_INT64: return {{"type", "string"}, {"pattern", "^-?[0-9]+$"}};
    case Field::CPPTYPE_UINT64: return {{"type", "string"}, {"pattern", "^[0-9]+$"}};
    case Field::CPPTYPE_FLOAT: return scalar("number", "float");
    case Field::CPPTYPE_DOUBLE: return scalar("number", "double");
    case Field::CPPTYPE_STRING: break;
  }
  return field.type() == Field::TYPE_BYTES ? scalar("string", "byte") : Json{{"type", "string"}};
}

}  // namespace tilebout::server::net::openapi

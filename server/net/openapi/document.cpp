#include "server/net/openapi/document.hpp"

#include <map>

#include "server/net/openapi/operations.hpp"
#include "server/net/openapi/schemas.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server::net::openapi {
namespace {

constexpr std::string_view introduction =
    "Results, ratings, tournaments, runs and reviews of a head-to-head 2048 server. Play itself "
    "is over the WebSocket at `/ws`, which the manual's page on the protocol describes. The bodies "
    "are protobuf messages in their JSON form. A later release may add fields, and values to "
    "enumerations. Any origin may read the answers, and each GET is also a HEAD.";

bool is_in_the_path(const Parameter& parameter, const Operation& operation) {
  return operation.path.find("{" + parameter.name + "}") != std::string::npos;
}

Json parameter_object(const Parameter& parameter, bool in_path) {
  Json schema{{"type", "string"}};
  if (parameter.type == Parameter::Type::boolean) schema["type"] = "boolean";
  if (parameter.type == Parameter::Type::integer) {
    schema = {{"type", "integer"}, {"minimum", parameter.most ? 1 : 0}};
  }
  if (parameter.most) schema["maximum"] = *parameter.most;
  if (!parameter.choices.empty()) schema["enum"] = parameter.choices;
  return {{"name", parameter.name},
          {"in", in_path ? "path" : "query"},
          {"required", in_path || parameter.required},
          {"description", parameter.description},
          {"schema", schema}};
}

Json schema_of(const Body& body, Schemas& schemas) {
  if (body.message != nullptr) return schemas.reference_to(*body.message);
  if (body.media_type == "application/json") return {{"type", "object"}};
  if (body.media_type.starts_with("text/")) return {{"type", "string"}};
  return {{"type", "string"}, {"format", "binary"}};
}

Json content_object(const std::vector<Body>& bodies, Schemas& schemas) {
  Json content;
  for (const Body& body : bodies) content[body.media_type]["schema"] = schema_of(body, schemas);
  return content;
}

Json response_object(const Response& response, Schemas& schemas) {
  const auto bodies = response.bodies.empty() ? std::vector{json<v1::Error>()} : response.bodies;
  Json object{{"description", response.description}, {"content", content_object(bodies, schemas)}};
  if (response.status == 202) {
    object["headers"]["Location"] = {{"description", "Where the answer will be."},
                                     {"required", true},
                                     {"schema", {{"type", "string"}}}};
  }
  if (response.status == 429 || response.status == 503) {
    object["headers"]["Retry-After"] = {{"description", "The least seconds worth waiting."},
                                        {"schema", {{"type", "integer"}}}};
  }
  return object;
}

// By status. Its own, and those that any route can give.
std::map<unsigned, Response> all_responses(const Operation& operation) {
  std::map<unsigned, Response> all;
  const auto add = [&all](const Response& response) { all.emplace(response.status, response); };
  for (const Response& response : operation.responses) add(response);
  for (const Parameter& parameter : operation.parameters) {
    if (!is_in_the_path(parameter, operation)) add({400, "The query is not valid."});
  }
  if (operation.needs_token) add({401, "The token is missing or void."});
  if (operation.path.starts_with("/api/") && operation.path != "/api/v1/server") {
    add({403,
         "The header Tilebout-Invitation lacks the code that this server asks for, or the token is "
         "a guest's or a banned player's."});
  }
  add({429, "The client's address is past one of its limits."});
  add({503, "The server is full, stopping or without storage."});
  return all;
}

Json operation_object(const Operation& operation, Schemas& schemas) {
  Json object{{"operationId", operation.name}, {"summary", operation.summary}};
  for (const Parameter& each : operation.parameters) {
    object["parameters"].push_back(parameter_object(each, is_in_the_path(each, operation)));
  }
  if (operation.needs_token) object["security"].push_back({{"token", Json::array()}});
  if (operation.request) {
    object["requestBody"] = {{"required", true},
                             {"content", content_object({*operation.request}, schemas)}};
  }
  for (const auto& [status, response] : all_responses(operation)) {
    object["responses"][std::to_string(status)] = response_object(response, schemas);
  }
  return object;
}

std::string make_document(std::string_view server_version) {
  Schemas schemas;
  Json whole{{"openapi", "3.0.3"},
             {"info",
              {{"title", "Tilebout"}, {"version", server_version}, {"description", introduction}}}};
  for (const Operation& operation : operations()) {
    whole["paths"][operation.path][operation.method] = operation_object(operation, schemas);
    if (!operation.needs_token) continue;
    whole["components"]["securitySchemes"]["token"] = {{"type", "http"}, {"scheme", "bearer"}};
  }
  whole["components"]["schemas"] = schemas.all();
  return whole.dump();
}

}  // namespace

const std::string& document(std::string_view server_version) {
  static const std::string text = make_document(server_version);
  return text;
}

}  // namespace tilebout::server::net::openapi

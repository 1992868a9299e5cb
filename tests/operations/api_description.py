"""An OpenAPI document, as a judge of real answers."""

import re
from dataclasses import dataclass
from typing import Any

import jsonschema

from launching import Answer


def closed(schema: Any) -> Any:
    """The same, but no object may have a property that it does not list."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    if copy.get("type") == "object" and "properties" in copy:
        copy["additionalProperties"] = False
    return copy


@dataclass
class Operation:
    method: str
    path: str
    described: Any
    components: Any

    @property
    def name(self) -> str:
        return str(self.described["operationId"])

    def parameters(self, place: str) -> dict[str, Any]:
        return {one["name"]: one for one
                in self.described.get("parameters", []) if one["in"] == place}

    def takes(self, path: str) -> bool:
        pattern = re.sub(r"\\{\w+\\}", "[^/]+", re.escape(self.path))
        return re.fullmatch(pattern, path) is not None

    def promises(self) -> set[tuple[str, int, str]]:
        """Its name with each status and media type."""
        return {(self.name, int(status), media_type) for status, response
                in self.described["responses"].items()
                for media_type in response["content"]}

    def check(self, answer: Answer) -> tuple[str, int, str]:
        """The promise that the answer keeps. It must keep one."""
        kept = (self.name, answer.status, answer.headers.get_content_type())
        assert kept in self.promises(), f"{kept}: {answer.body[:200]!r}"
        response = self.described["responses"][str(answer.status)]
        for name, header in response.get("headers", {}).items():
            assert name in answer.headers or not header.get("required"), name
        schema = response["content"][kept[2]]["schema"]
        body = (answer.json() if kept[2] == "application/json"
                else answer.body.decode())
        jsonschema.Draft4Validator(
            {**schema, "components": self.components}).validate(body)
        return kept


def operations_in(document: Any) -> dict[str, Operation]:
    components = closed(document["components"])
    found = [Operation(method.upper(), path, described, components)
             for path, methods in document["paths"].items()
             for method, described in methods.items()]
    by_name = {operation.name: operation for operation in found}
    assert len(by_name) == len(found), "two operations have one name"
    return by_name

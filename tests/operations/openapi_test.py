"""The server's OpenAPI description against its routes, both ways."""

import http.client
import json
import re
import unittest
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import jsonschema

from api_description import Operation, operations_in
from launching import PATIENCE, SOURCE, Answer, one_server, request, wait_for
from visitors import Visitors

OFFICIAL_SCHEMA = Path("/usr/share/openapi-specification/schemas/v3.0",
                       "schema.json")

# Invitations, limits and outages have tests of their own.
EVERY_ROUTES_STATUSES = {403, 429, 503}
# These take hours of play, a race against the review, or a forged file.
NOT_PROVOKED = {("reviewRun", 422), ("getReview", 202), ("reviewFile", 409)}

PAGE = SOURCE / "client/web"
JUNK = "no-such"


def words_in_the_routing_code() -> list[str]:
    """A segment or a query's key that the server knows is one of these."""
    words = set()
    for file in (SOURCE / "server/net").glob("*.?pp"):
        code = re.sub(r"(?m)^#include.*", "", file.read_text())
        if re.search(r"segments|[qQ]uery\b|path [!=]=", code):
            for literal in re.findall(r'"([a-z0-9_./-]+)"', code):
                words |= set(literal.split("/"))
    return sorted(words - {""})


class Description(unittest.TestCase):
    url: str
    visitors: Visitors
    token: str
    document: Any
    operations: dict[str, Operation]
    examples: dict[str, str]  # For each parameter that needs a value, by name.

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.url = stack.enter_context(one_server()).url
        cls.visitors = visitors = stack.enter_context(Visitors(cls.url))
        cls.document = visitors.get("openapi.json")
        cls.operations = operations_in(cls.document)

        series = visitors.play_matches(["ada"], "--house", 1, "--first-to", 2)
        match = visitors.play_matches(["ada", "bob"], "--matches", 2)["id"]
        ghost = visitors.play_runs("bob", 1)
        visitors.play_runs("ada", 2)
        racer = visitors.connect("cy")
        cls.token = racer.token
        for slot in ({"ghostId": ghost}, {"board": "2x4"}):
            score = 0
            while score == 0:  # Such a run is in no table of records.
                run = visitors.begin_run(racer, **slot)
                racer.say(giveUpRun={})
                score = racer.hear("runEnded")["run"]["score"]
        review = request(cls.url, f"/api/v1/runs/{ghost}/review")
        cls.examples = {
            "match": match, "series": series["series"]["id"], "player": "cy",
            "tournament": visitors.play_tournament(["ada", "bob"]),
            "run": run, "ghost": ghost, "board": "2x4", "measure": "score",
            "mode": "duel", "text": "2048",
            "key": review.headers["Content-Location"].split("/")[-1]}
        visitors.begin_match()

    def target(self, operation: Operation, **values: object) -> str:
        required = [name for name, one in operation.parameters("query").items()
                    if one["required"]]
        in_path = list(operation.parameters("path"))
        given = {name: values.get(name, self.examples.get(name))
                 for name in in_path + required} | values
        query = {name: value for name, value in given.items()
                 if name not in in_path and value is not None}
        return operation.path.format(**given) + "?" + urlencode(query)

    def get(self, operation: Operation, **values: object) -> Answer:
        return request(self.url, self.target(operation, **values),
                       token=self.token)

    def getters(self) -> list[Operation]:
        return [one for one in self.operations.values() if one.method == "GET"]

    def answers_by_description(self, one: Operation) -> Iterator[Answer]:
        """To requests that need nothing but what is described."""
        def expect(status: int, **values: object) -> Answer:
            answer = self.get(one, **values)
            self.assertEqual(answer.status, status,
                             (one.name, values, answer.body[:200]))
            return answer

        yield expect(200)
        anonymous = request(self.url, self.target(one))
        self.assertEqual(anonymous.status,
                         401 if "security" in one.described else 200, one.name)
        yield anonymous
        for name in one.parameters("path"):
            yield expect(404, **{name: JUNK})
        for name, parameter in (one.parameters("path")
                                | one.parameters("query")).items():
            schema = parameter["schema"]
            for value in schema.get("enum", []):
                yield expect(200, **{name: value})
            if "maximum" in schema:
                for end, past in (("minimum", -1), ("maximum", 1)):
                    yield expect(200, **{name: schema[end]})
                    yield expect(400, **{name: schema[end] + past})
        for name, parameter in one.parameters("query").items():
            yield self.get(one, **{name: JUNK})
            if parameter["required"]:
                yield expect(400, **{name: None})
            if parameter["schema"]["type"] == "boolean":
                yield expect(200, **{name: "true"})
        if "player" in one.parameters("path") | one.parameters("query"):
            yield expect(200, player="ada")

    def answers_by_hand(self) -> Iterator[tuple[str, Answer]]:
        """To the other requests, each with its operation's name."""
        visitors = self.visitors

        def get(name: str, **values: object) -> tuple[str, Answer]:
            return name, self.get(self.operations[name], **values)

        def post(body: bytes | None = None,
                 length: int | None = None) -> tuple[str, Answer]:
            return "reviewFile", request(self.url, "/api/v1/reviews", "POST",
                                         body, length)

        def file_of(route: str) -> bytes:
            return json.dumps(visitors.get(route)).encode()

        new = visitors.play_matches(["dee"], "--house", 1)["id"]
        odd = visitors.play_matches(["dee"], "--house", 1, "--size", 3)["id"]
        yield get("reviewMatch", match=new, wait="false")
        yield get("reviewMatch", match=odd)
        yield get("reviewMatch", match=visitors.begin_match())
        yield get("reviewRun", run=visitors.play_runs("dee", 1), wait="false")
        yield get("reviewRun",
                  run=visitors.begin_run(visitors.connect(), board="4x4"))
        yield post(file_of(f"runs/{visitors.play_runs('dee', 1)}"))
        yield post(file_of(f"runs/{self.examples['ghost']}"))
        yield post(file_of(f"matches/{odd}"))
        yield post(JUNK.encode())
        yield post()
        yield post(length=9 << 20)
        yield from self.answers_about_an_account()

    def answers_about_an_account(self) -> Iterator[tuple[str, Answer]]:
        def post(name: str, token: str, /,
                 **body: str) -> tuple[str, Answer]:
            return name, request(self.url, self.operations[name].path, "POST",
                                 json.dumps(body).encode(), token=token)

        token = self.visitors.connect("eve").token
        for name in ("makeSignInCode", "replaceToken", "deleteAccount"):
            yield post(name, JUNK, **({"key": "k" * 32}
                                      if name == "replaceToken" else {}))
        yield (made := post("makeSignInCode", token))
        for code in (made[1].json()["code"],) * 2 + (JUNK,):
            yield post("signIn", "", code=code)
        yield post("replaceToken", token, key=JUNK)
        yield (replaced := post("replaceToken", token, key="k" * 32))
        for name in (JUNK, "eve"):
            yield post("deleteAccount", replaced[1].json()["token"], name=name)

    def test_is_valid_openapi(self) -> None:
        jsonschema.validate(self.document,
                            json.loads(OFFICIAL_SCHEMA.read_text()))
        references = re.findall(r'"#/components/schemas/(.*?)"',
                                json.dumps(self.document))
        self.assertEqual(set(references),
                         set(self.document["components"]["schemas"]))
        for one in self.operations.values():
            self.assertCountEqual(re.findall(r"{(\w+)}", one.path),
                                  one.parameters("path"))

    def test_has_the_comments_of_the_proto_files(self) -> None:
        error = self.document["components"]["schemas"]["Error"]
        self.assertEqual(error["properties"]["message"]["description"],
                         "Names the cause, for a person.")

    def test_answers_are_as_described_and_all_described_occur(self) -> None:
        kept = {one.check(answer) for one in self.getters()
                for answer in self.answers_by_description(one)}
        kept |= {self.operations[name].check(answer)
                 for name, answer in self.answers_by_hand()}
        never_seen = [
            (name, status, media_type) for one in self.operations.values()
            for name, status, media_type in one.promises() - kept
            if status not in EVERY_ROUTES_STATUSES
            and (name, status) not in NOT_PROVOKED]
        self.assertEqual(never_seen, [])

    def test_a_field_too_many_too_few_or_of_a_wrong_type_fails(self) -> None:
        operation = self.operations["getReplay"]
        answer = self.get(operation)
        replay = answer.json()
        for wrong in (replay | {"extra": 1}, {"match": replay["match"]},
                      replay | {"moves": [replay["moves"][0] | {"seat": ""}]}):
            answer.body = json.dumps(wrong).encode()
            with self.assertRaises(jsonschema.ValidationError):
                operation.check(answer)

    def heeds(self, operation: Operation, key: str) -> bool:
        """Whether some value for that key of the query changes the answer."""
        def settled() -> list[bool] | None:
            before = self.get(operation).body
            bodies = [self.get(operation, **{key: value}).body
                      for value in {JUNK, self.examples.get(key, JUNK)}]
            if self.get(operation).body != before:
                return None
            return [body != before for body in bodies]
        return any(wait_for(f"{operation.name} to stand still", settled))

    def test_routes_heed_the_described_parameters_and_no_others(self) -> None:
        words = words_in_the_routing_code()
        for one in self.getters():
            described = set(one.parameters("query"))
            tried = described | set(words) - set(one.parameters("path"))
            self.assertEqual({key for key in tried if self.heeds(one, key)},
                             described, one.name)

    def routed_paths(self) -> list[str]:
        """Tries each word of the code, alone and with each other."""
        words = words_in_the_routing_code()
        api = [f"/api/v1/{word}" for word in [*words, "openapi.json"]]
        apart = {"ws", *(file.name for file in PAGE.iterdir())}
        paths = [f"/{word}" for word in words if word not in apart] + api
        paths += [f"{path}/{JUNK}" for path in api]
        paths += [f"{path}/{middle}{word}" for path in api for word in words
                  for middle in ("", f"{JUNK}/")]
        with closing(http.client.HTTPConnection(urlsplit(self.url).netloc,
                                                timeout=PATIENCE)) as link:
            def is_routed(path: str) -> bool:
                link.request("GET", path)
                return b"there is no such route" not in (
                    link.getresponse().read())
            return [path for path in paths if is_routed(path)]

    def test_every_route_that_the_server_has_is_described(self) -> None:
        routed = self.routed_paths()
        operations = self.operations.values()
        self.assertEqual([path for path in routed if not any(
            one.takes(path) for one in operations)], [])
        self.assertEqual([one.path for one in operations if not any(
            map(one.takes, routed))], [], "the search itself works")

    def test_routes_allow_the_described_methods_and_no_others(self) -> None:
        for one in self.operations.values():
            refusal = request(self.url, self.target(one), "TRACE")
            allowed = set(refusal.headers["Allow"].split(", ")) - {"HEAD"}
            self.assertEqual(allowed, set(map(
                str.upper, self.document["paths"][one.path])), one.path)

// A finished match, played again from its seed. What shows is what the check itself computed.

import { bytesOf } from "../game/chance.js";
import { rulesOf, whyUncheckable } from "../game/rules.js";
import { Timeline } from "../game/timeline.js";
import { verify } from "../game/verify.js";
import { fetchReplay } from "../net/api.js";
import { Arena } from "../ui/arena.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { h, setChildren } from "../ui/dom.js";
import { actions, failureNotice, link, rulesButton } from "../ui/notice.js";
import { resultCard, seedCheck } from "../ui/result.js";
import { Scrubber } from "../ui/scrubber.js";
import { dateText } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { Replay } from "../net/protocol.js" */

/** @param {string} base64 */
const hexOf = (base64) =>
  Array.from(bytesOf(base64), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Replay} replay */
function proof({ match, result }) {
  const terms = [
    ["Commitment", match.seedCommitment],
    ["Seed", result.seed],
    ...match.players.map(({ name }, seat) => [`Entropy of ${name}`, result.entropy[seat] ?? ""]),
  ];
  const text =
    "The server announced the seed's SHA-256 before the match, and each player then added random bytes. " +
    "Your browser has hashed the seed, dealt every tile from it and played every move again.";
  return h(
    "details",
    "proof",
    h("summary", {}, "What the seed check proves"),
    h("p", {}, text),
    h(
      "dl",
      {},
      ...terms.flatMap(([term, bytes]) => [h("dt", {}, term), h("dd", {}, hexOf(bytes) || "none")]),
    ),
  );
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
async function replayPage(replay, signal) {
  const { match, result } = replay;
  const timeline = new Timeline();
  const difference = await verify(replay, (position) => timeline.add(position));
  if (signal.aborted) return [];

  const id = encodeURIComponent(match.id);
  const file = { class: "button", href: `api/v1/matches/${id}`, download: `tilebout-${id}.json` };
  const share = actions(
    copyButton("Copy link", linkTo(`#/replay/${id}`)),
    h("a", file, "Download"),
    match.series && link(`#/series/${encodeURIComponent(match.series.id)}`, "Series"),
  );
  const check = seedCheck(match, result, async () => difference);
  const card = resultCard(match, result, null, h("div", "ways-on", share), check);
  document.title = `Replay: ${match.players.map(({ name }) => name).join(" against ")} · Tilebout`;
  if (whyUncheckable(match, result)) return [card];
  if (timeline.isEmpty) return [card, proof(replay)];

  const arena = new Arena(match, null);
  const rules = rulesButton(() => rulesOf(match));
  arena.tools.append(h("span", "aside", dateText(match.pairedAt)), rules);
  arena.footer.append(new Scrubber(timeline, result.atMs, arena, signal).element);
  return [card, arena.element, proof(replay)];
}

/** @param {Visit} visit */
export async function replayView({ root, signal, args }) {
  const id = args[0].toLowerCase();
  root.append(h("p", "loading", "Playing the match again from its seed…"));
  try {
    const parts = await replayPage(await fetchReplay(id, signal), signal);
    setChildren(root, h("div", "stage over replay", ...parts));
  } catch (failure) {
    if (signal.aborted) return;
    const isLive = failure instanceof Error && failure.message.includes("still being played");
    const watch = isLive && link(`#/watch/${encodeURIComponent(id)}`, "Watch it", "primary");
    setChildren(root, failureNotice(failure, watch, link("#/", "Home")));
  }
}

// Opens a replay file of any kind. The file stays in the browser, unless it is reviewed.

import { printable } from "../files/bad-file.js";
import { arenaRecordIn, checkFile } from "../files/checked-file.js";
import { MAX_JSON_MIB, MAX_VRS_MIB } from "../files/replay-file.js";
import { announce, h, heading, setChildren } from "../ui/dom.js";
import { givenFiles, openFiles } from "../ui/dropped-files.js";
import { actions, button, causeOf, link, notice } from "../ui/notice.js";
import { runPlayer } from "../ui/run-player.js";
import { matchStage } from "./replay.js";
import { runStage } from "./run-replay.js";

/** @import { Visit } from "../main.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Origin } from "../ui/proof.js" */

const NO_SEED =
  "Every move follows the rules. The chance cannot be checked: a .vrs file has no seed.";

/**
 * It offers files of every type, since a phone does not know ".vrs" and would grey such a file out.
 * @param {string} label
 * @param {"primary" | ""} kind
 */
function fileButton(label, kind = "") {
  const change = () => input.files?.length && openFiles([...input.files]);
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, change });
  return [button(label, () => input.click(), kind), input];
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function stageFor(file, signal) {
  const content = await checkFile(file, signal);
  signal.throwIfAborted();
  const review = link("#/review/file", "Review", "primary");
  review.title = "Sends the file to the server";
  const waysOn = [review, ...fileButton("Open another file")];
  /** @type {{ waysOn: Child[], origin: Origin }} */
  const source = { waysOn, origin: arenaRecordIn(content) ? "arena" : "file" };
  if ("match" in content) {
    return matchStage(content.match, { difference: null, ...content }, source, signal);
  }
  if ("run" in content) {
    return runStage(content.run, { difference: null, ...content }, source, signal);
  }
  const { timeline, untimedMoves } = content;
  announce(NO_SEED);
  const check = h("p", { class: "seed-check", "data-state": "unknown" }, NO_SEED);
  const below = [check, actions(...waysOn)];
  return runPlayer(timeline, { subtitle: [printable(file.name)], below, untimedMoves }, signal);
}

/** @param {Visit} visit */
export function openView({ root }) {
  const kinds = [
    "A match or a run that was downloaded from any Tilebout server",
    "A match or a solo game that was saved by the console's arena",
    "A game from 2048verse, as a .vrs file",
  ];
  const limits = `Up to ${MAX_JSON_MIB} MiB, or ${MAX_VRS_MIB} MiB for a .vrs file.`;
  root.className = "page narrow";
  root.append(
    heading("Open a replay file"),
    h(
      "div",
      "card empty drop-zone",
      ...fileButton("Choose a file", "primary"),
      h("p", "keys", "Or drop one anywhere, on any page of this site."),
    ),
    h("ul", {}, ...kinds.map((kind) => h("li", {}, kind))),
    h(
      "p",
      "aside",
      `Your browser checks every move, and sends the file to the server only if you ask for its review. ${limits}`,
    ),
  );
}

/** @type {(title: string, text: string) => HTMLElement} */
const refusal = (title, text) =>
  notice(title, text, ...fileButton("Choose another file", "primary"), link("#/", "Home"));

/** @param {Visit} visit */
export async function fileView({ root, signal }) {
  const [file] = givenFiles;
  if (!file) {
    location.replace("#/open");
  } else if (givenFiles.length > 1) {
    root.append(refusal("One file at a time", `${givenFiles.length} files were dropped together.`));
  } else {
    const fileName = printable(file.name);
    root.append(h("p", "loading", `Checking ${fileName}…`));
    const shown = await stageFor(file, signal).catch(
      (failure) => !signal.aborted && refusal(`${fileName} is refused`, causeOf(failure)),
    );
    setChildren(root, shown);
  }
}

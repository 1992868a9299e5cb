// A live match from the stands. It connects as a guest of its own, so that watching disturbs
// nothing that the player has going in this tab or another.

import { isKnownMode } from "../game/rules.js";
import { Connection } from "../net/connection.js";
import { Mirror } from "../net/mirror.js";
import { Broadcast } from "../ui/broadcast.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { h, setChildren } from "../ui/dom.js";
import { actions, link, notice, unknownModeNotice } from "../ui/notice.js";
import { plainVerdictOf, sentence } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { Loss } from "../net/connection.js" */
/** @import { MatchInfo, ServerMessage } from "../net/protocol.js" */

/** @param {Visit} visit */
export function watchView({ root, args, signal }) {
  const matchId = args[0].toLowerCase();
  /** @type {{ mirror: Mirror, broadcast: Broadcast } | null} */
  let shown = null;
  let lastCause = "";

  /** @type {(title: string, text: string) => void} */
  const explain = (title, text) =>
    setChildren(root, notice(title, text, link("#/watch", "Live matches", "primary")));

  /** @param {MatchInfo} info */
  const open = (info) => {
    const mirror = new Mirror(info, null, (message) => connection.send(message));
    const broadcast = new Broadcast(mirror, signal);
    broadcast.arena.tools.append(copyButton("Copy link", linkTo(`#/watch/${matchId}`)));
    broadcast.waysOn.append(
      actions(link(`#/replay/${matchId}`, "Replay", "primary"), link("#/watch", "Live matches")),
    );
    setChildren(root, broadcast.element);
    return { mirror, broadcast };
  };

  /** @param {ServerMessage} message */
  const onMessage = (message) => {
    if (message.welcome) connection.send({ watch: { matchId } });
    if (message.snapshot && !isKnownMode(message.snapshot.match.rules.mode)) {
      setChildren(root, unknownModeNotice());
      connection.close();
      return;
    }
    if (message.matchEnded && !shown) {
      const { headline, why } = plainVerdictOf(message.matchEnded.result);
      explain(headline, why);
    }
    if (message.snapshot) shown ??= open(message.snapshot.match);
    if (message.error) explain("Nothing to watch", sentence(message.error.message));
    shown?.mirror.apply(message);
    shown?.broadcast.update(null);
    if (message.error || message.matchEnded) connection.close();
  };

  /** @param {Loss} loss */
  const onLoss = (loss) => {
    shown?.mirror.loseTouch();
    shown?.broadcast.update(loss);
    if (loss.final) explain("Nothing to watch", sentence(loss.cause));
    else if (!shown && loss.cause !== lastCause) {
      explain("No way in yet", `${sentence(loss.cause)} This page keeps trying.`);
    }
    lastCause = loss.cause;
  };

  root.append(h("p", "loading", "Finding the match…"));
  const connection = new Connection({}, onMessage, onLoss);
  signal.addEventListener("abort", () => connection.close());
}

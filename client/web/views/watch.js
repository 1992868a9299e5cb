// A live match for a spectator, and the rest of its series. It connects as a guest of its own, so
// that watching disturbs nothing that the player has going in this tab or another.

import { canFollow, isKnownMode } from "../game/rules.js";
import { ABILITIES, Connection } from "../net/connection.js";
import { Mirror } from "../net/mirror.js";
import { Broadcast } from "../ui/broadcast.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { h, setChildren } from "../ui/dom.js";
import { actions, link, notice, unknownModeNotice, unknownVersionNotice } from "../ui/notice.js";
import { reviewRoute, tournamentRoute } from "../ui/places.js";
import { hasCounted } from "../ui/series.js";
import { plainVerdictOf, sentence } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { Loss } from "../net/connection.js" */
/** @import { MatchInfo, Series, ServerMessage } from "../net/protocol.js" */

/** @param {Visit} visit */
export function watchView({ root, args, signal }) {
  let matchId = args[0].toLowerCase();
  /** @type {{ mirror: Mirror, broadcast: Broadcast, life: AbortController } | null} */
  let shown = null;
  /** @type {{ series: Series, toldAt: number, wasSeenGoingOn: boolean } | null} */
  let followed = null;
  /** Whether this connection has asked to follow the series. */
  let isFollowing = false;
  let lastCause = "";

  /** @type {(title: string, text: string) => void} */
  const explain = (title, text) =>
    setChildren(root, notice(title, text, link("#/watch", "Live matches", "primary")));

  /** @param {MatchInfo} info */
  const open = (info) => {
    shown?.life.abort();
    const life = new AbortController();
    const mirror = new Mirror(info, null, (message) => connection.send(message));
    const broadcast = new Broadcast(mirror, life.signal);
    const replays = info.series
      ? link(`#/series/${info.series.id}`, "Replays", "primary")
      : link(`#/replay/${info.id}`, "Replay", "primary");
    broadcast.arena.tools.append(copyButton("Copy link", linkTo(`#/watch/${info.id}`)));
    const back = info.tournament?.id
      ? link(tournamentRoute(info.tournament.id), "Tournament")
      : link("#/watch", "Live matches");
    broadcast.waysOn.append(actions(replays, link(reviewRoute("match", info.id), "Review"), back));
    setChildren(root, broadcast.element);
    return { mirror, broadcast, life };
  };

  /** Once a match has ended: the series' score, and then its latest match. */
  const goOn = () => {
    if (!shown?.mirror.result) return;
    const { info } = shown.mirror;
    if (!info.series) connection.close();
    if (!followed || !hasCounted(followed.series, info.id)) return;
    const { series, toldAt, wasSeenGoingOn } = followed;
    shown.broadcast.seriesLine?.show(series, null, toldAt);
    const latest = series.matches.at(-1)?.id ?? matchId;
    if (wasSeenGoingOn && latest !== matchId) {
      matchId = latest;
      history.replaceState(history.state, "", `#/watch/${encodeURIComponent(matchId)}`);
      connection.send({ watch: { matchId } });
    } else if (series.finished && matchId === info.id) connection.close();
  };

  /** @param {ServerMessage} message */
  const onMessage = (message) => {
    const { welcome, status, snapshot, matchEnded, error } = message;
    if (welcome) {
      isFollowing = false;
      connection.send({ caughtUp: {} });
      connection.send({ watch: { matchId } });
    }
    if (snapshot && !canFollow(snapshot.match)) {
      const isModeKnown = isKnownMode(snapshot.match.rules.mode);
      setChildren(root, isModeKnown ? unknownVersionNotice() : unknownModeNotice());
      connection.close();
      return;
    }
    if (snapshot && snapshot.match.id !== shown?.mirror.info.id) shown = open(snapshot.match);
    if (snapshot?.match.series && !isFollowing) {
      isFollowing = true;
      connection.send({ follow: { seriesId: snapshot.match.series.id } });
    }
    if (status?.followed) {
      const wasSeenGoingOn = followed?.wasSeenGoingOn || !status.followed.finished;
      followed = { series: status.followed, toldAt: performance.now(), wasSeenGoingOn };
    }
    if (error || (matchEnded && matchEnded.matchId !== shown?.mirror.info.id)) {
      const verdict = matchEnded && plainVerdictOf(matchEnded.result);
      explain(
        verdict?.headline ?? "Nothing to watch",
        verdict?.why ?? sentence(error?.message ?? ""),
      );
      connection.close();
      return;
    }
    shown?.mirror.apply(message);
    shown?.broadcast.update(null);
    goOn();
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
  /** @type {Connection} */
  const connection = new Connection(ABILITIES, onMessage, onLoss, () =>
    shown?.broadcast.update(connection.stall),
  );
  signal.addEventListener("abort", () => {
    connection.close();
    shown?.life.abort();
  });
}

// A QR code, drawn from the modules that the server works out.

import { getJson } from "../net/api.js";
import { svg } from "./dom.js";

/** @import { QrCode } from "../net/tournament-types.js" */

const MARGIN = 4;
const RETRY_MS = 3000;

/** @param {string[]} rows */
function outlineOf(rows) {
  const bars = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index + MARGIN} ${y + MARGIN}h${length}v1h-${length}z`,
    ),
  );
  return bars.join("");
}

/**
 * It is empty until its modules have come. It asks again unless the text itself was refused.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export function qrCode(text, signal) {
  const element = svg("svg", { class: "qr-code", role: "img", "aria-label": `QR code of ${text}` });
  /** @param {QrCode} code */
  const draw = ({ rows }) => {
    const side = rows.length + 2 * MARGIN;
    element.setAttribute("viewBox", `0 0 ${side} ${side}`);
    element.append(
      svg("rect", { width: side, height: side, rx: 1.5, fill: "#fff" }),
      svg("path", { d: outlineOf(rows), fill: "#000", "shape-rendering": "crispEdges" }),
    );
  };
  const load = () =>
    getJson(["qr"], { text }, signal).then(draw, ({ status }) => {
      if (status !== 400 && !signal.aborted) setTimeout(load, RETRY_MS);
    });
  load();
  return element;
}

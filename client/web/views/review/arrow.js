// The sign of a direction.

import { svg } from "../../ui/dom.js";
import { wayOf } from "./wording.js";

/** @import { Direction } from "../../net/protocol.js" */

/** @param {Direction} direction */
export const arrow = (direction) =>
  svg(
    "svg",
    { class: "arrow", "data-way": wayOf(direction), viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M4 12h16m-7-7 7 7-7 7" }),
  );

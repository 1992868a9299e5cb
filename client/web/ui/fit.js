// Makes text smaller where it would not fit.

import { styled } from "./dom.js";

/** Past this a text is cut short instead. */
const SMALLEST = 0.3;
const STEP = 0.92;
/** A tall font reaches out of its line by up to this share of its size, and a smaller one would too. */
const OVERHANG = 0.25;

/** @param {HTMLElement} box */
const overflows = (box) =>
  box.scrollWidth > box.clientWidth ||
  box.scrollHeight > box.clientHeight + OVERHANG * parseFloat(getComputedStyle(box).fontSize);

/** @param {HTMLElement[]} boxes Each has a bounded size, and multiplies its font size by `--fit`. */
export function shrinkToFit(boxes) {
  // They shrink together, so the page is laid out once for each step.
  for (let fit = 1; fit >= SMALLEST && boxes.length > 0; fit *= STEP) {
    for (const box of boxes) styled(box, { fit });
    boxes = boxes.filter(overflows);
  }
}

// A mode's lesson, on the boards and gauges of a real match.

import { LEARNER, Lesson } from "../game/lesson.js";
import { MODES } from "../game/rules.js";
import { Arena } from "../ui/arena.js";
import { listenToKeys, listenToSwipes } from "../ui/controls.js";
import { animate, announce, everyTick, h, heading, setChildren, setText } from "../ui/dom.js";
import { stopOffering, wayBackTo } from "../ui/lesson-offer.js";
import { button, link, notice } from "../ui/notice.js";
import { muteButton, playEvent, playSound } from "../ui/sound.js";

/** @import { LessonScript } from "../game/lesson.js" */
/** @import { ModeDefinition } from "../game/mode.js" */
/** @import { Visit } from "../main.js" */
/** @import { Direction, Rules } from "../net/protocol.js" */

/** @type {Record<Direction, [word: string, arrow: string]>} */
const WAYS = {
  DIRECTION_LEFT: ["left", "←"],
  DIRECTION_RIGHT: ["right", "→"],
  DIRECTION_UP: ["up", "↑"],
  DIRECTION_DOWN: ["down", "↓"],
};

// Like this file, its style is loaded only for a lesson.
await new Promise((load, error) =>
  document.head.append(h("link", { rel: "stylesheet", href: "style/lesson.css", load, error })),
);

/** @param {Direction} direction */
function orderFor(direction) {
  const [word] = WAYS[direction];
  return matchMedia("(pointer: coarse)").matches ? `Swipe ${word}` : `Press the ${word} arrow`;
}

/** @param {Rules} rules */
function practiceArena(rules) {
  // A name with a space in it is not drawn as a link to a profile.
  const players = ["Your side", "Their side"].map((name) => ({ name, guest: true, bot: false }));
  const info = { id: "", rules, players, rated: false, seedCommitment: "", pairedAt: "" };
  return new Arena({ ...info, rulesVersion: rules.version ?? 1 }, LEARNER);
}

/**
 * @param {ModeDefinition} mode
 * @param {LessonScript} script
 * @param {string} from The path of the screen to go back to.
 * @param {AbortSignal} signal
 */
function lessonScreen(mode, script, from, signal) {
  const lesson = new Lesson(mode, script, (position) => {
    const event = arena.show(position);
    if (event) playEvent(event, LEARNER);
  });
  const arena = practiceArena(lesson.rules);
  const goBack = wayBackTo(from);
  const leave = () => {
    stopOffering(mode.id);
    goBack();
  };
  const skip = button("Skip", leave);
  const finish = button(from.startsWith("join/") ? "To the invitation" : "Done", leave, "primary");
  const progress = h("span", "aside");
  const text = h("p", "says");
  const prompt = h("div", "prompt");
  const element = h(
    "section",
    `lesson ${mode.traits.takesTurns ? "shared" : ""}`,
    h("header", {}, heading(`${mode.name} lesson`), progress, muteButton(), skip),
    h("div", "coach", text, prompt),
    ...[...arena.plates, ...arena.tables].map((part) => part.element),
  );

  const showStep = () => {
    const { step, steps, index, awaitsMove } = lesson;
    element.classList.toggle("basics", lesson.isBasic);
    setText(progress, step ? `${index + 1} of ${steps.length}` : "");
    setText(text, step?.say ?? script.ending);
    if (!step) {
      stopOffering(mode.id);
      skip.hidden = true;
      setChildren(prompt, finish);
      finish.focus({ preventScroll: true });
      announce(script.ending);
      playSound("won");
    } else if (awaitsMove) {
      const [word, arrow] = WAYS[step.slide];
      const sign = h("kbd", { "data-way": word, "aria-hidden": "true" }, arrow);
      setChildren(prompt, sign, h("b", {}, orderFor(step.slide)));
      announce(`${step.say} ${orderFor(step.slide)}.`);
    } else {
      setChildren(prompt, h("b", "done", step.done));
      announce(`${step.done}.`);
    }
  };

  let lastMs = performance.now();
  const tick = () => {
    const { index } = lesson;
    const nowMs = performance.now();
    lesson.pass(Math.round(nowMs - lastMs));
    lastMs = nowMs;
    arena.tick(lesson.nowMs, !lesson.isBasic && lesson.step !== undefined);
    if (lesson.index !== index) showStep();
  };
  /** @param {Direction} direction */
  const steer = (direction, held = false) => {
    if (held || !lesson.awaitsMove) return;
    if (lesson.play(direction)) {
      lastMs = performance.now();
      showStep();
      return;
    }
    arena.tableOf(LEARNER).board.nudge(direction);
    animate(prompt, { translate: ["0 0", "8px 0", "-8px 0", "0 0"] }, 260);
    if (lesson.step) setChildren(prompt, prompt.firstChild, wrongWay(lesson.step.slide));
  };

  lesson.begin();
  showStep();
  everyTick(tick, signal);
  listenToKeys(steer, signal);
  const surface = h("div", "lesson-frame", element);
  listenToSwipes(surface, steer);
  return surface;
}

/** @param {Direction} wanted */
function wrongWay(wanted) {
  const words = `No, ${orderFor(wanted).toLowerCase()}`;
  announce(`${words}.`);
  return h("b", "problem", words);
}

/** @param {Visit} visit */
export function lessonView({ root, args: [name, from = ""], signal, participant }) {
  const mode = MODES.find((each) => each.name.toLowerCase() === name);
  if (!mode?.lesson) {
    root.append(notice("No such lesson", "That mode has no lesson.", link("#/", "Play")));
    return;
  }
  // A match or a series comes first, even one that was there before the lesson.
  const giveWay = () => participant.isPlaying && location.replace("#/play");
  participant.addEventListener("change", giveWay, { signal });
  giveWay();
  root.append(lessonScreen(mode, mode.lesson, from, signal));
}

// Choosing a mode and an opponent, or playing alone.

import { isKnownMode, MODES, SETTINGS } from "../game/rules.js";
import { watchCrowd } from "../net/api.js";
import { identity } from "../net/identity.js";
import { saved } from "../net/saved.js";
import { pictureOf } from "../ui/board.js";
import { h, setChildren, setText } from "../ui/dom.js";
import { LessonOffer } from "../ui/lesson-offer.js";
import { button, link, rulesButton } from "../ui/notice.js";
import { tournamentRoute } from "../ui/places.js";
import { changesTo, lengthField, RulesForm } from "../ui/rules-form.js";
import { crowdText, durationText, goalOf } from "../ui/wording.js";

/** @import { Setting } from "../game/rules.js" */
/** @import { Visit } from "../main.js" */
/** @import { AskedRules, LobbyRequest, Mode } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */

const HOUSE_LEVELS = [
  "Moves at random.",
  "Grabs the nearest points.",
  "Keeps a tidy board.",
  "Thinks one tile ahead.",
  "Thinks two tiles ahead.",
  "The master: trained by self-play.",
];

/** @type {Record<Setting, (value: number) => string>} */
const CHANGE_WORDS = {
  boardSize: (size) => `${size}×${size}`,
  targetTile: (tile) => `to ${tile}`,
  timeLimitMs: durationText,
  incrementMs: (ms) => `+${durationText(ms)} a move`,
  idleLimitMs: (ms) => `idle ${durationText(ms)}`,
};

/** @param {AskedRules} rules With only the settings that are not standard. */
const changesText = (rules) =>
  SETTINGS.flatMap((setting) => {
    const value = rules[setting];
    return value === undefined ? [] : CHANGE_WORDS[setting](value);
  }).join(" · ");

/** @type {(name: string, label: string, checked: boolean, change: () => void) => HTMLElement} */
const radio = (name, label, checked, change) =>
  h("input", { type: "radio", name, "aria-label": label, checked, change });

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const option = (title, ...children) => h("section", "option", h("h3", {}, title), ...children);

const TOURNAMENT_ID_LENGTH = 8;

/** @param {string} text A code, or a whole link. */
function routeOfCode(text) {
  const tidy = text.replace(/^.*\/(join|t)\/|\/screen\W*$/gi, "").replace(/[^a-z0-9]/gi, "");
  const code = tidy.slice(0, 64).toUpperCase();
  return code.length === TOURNAMENT_ID_LENGTH ? tournamentRoute(code) : `#/join/${code}`;
}

/** @param {string} label Of the field, which takes a friend's code or a tournament's. */
export function codeForm(label) {
  const code = h("input", {
    "aria-label": label,
    placeholder: "Have a code?",
    required: true,
    pattern: ".*[A-Za-z0-9].*",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    location.assign(routeOfCode(code.value));
  };
  return h("form", { class: "field-row", submit }, code, h("button", "button", "Join"));
}

const aloneCard = () =>
  h(
    "section",
    "card alone",
    h(
      "div",
      {},
      h("h2", {}, "On your own"),
      h("p", "goal", "Classic 2048, for score or for speed."),
    ),
    h(
      "p",
      "links",
      h("a", { href: "#/records" }, "Records"),
      h("a", { href: "#/practice" }, "Practice"),
      h("a", { href: "#/open" }, "Open a file"),
    ),
    link("#/solo", "Play solo"),
  );

/** @param {Visit} visit */
export function homeView({ root, signal, participant }) {
  const choices = saved.choices.get() ?? { mode: MODES[0].id, level: 2 };
  if (!isKnownMode(choices.mode)) choices.mode = MODES[0].id;
  /** @type {(mode: Mode) => AskedRules} */
  const rulesFor = (mode) => ({ mode, ...changesTo(mode, choices.changes ?? {}) });
  /** @param {typeof choices.changes} changes */
  const keep = (changes) => {
    saved.choices.set(Object.assign(choices, { changes }));
    showChanges();
  };
  const newForm = () =>
    new RulesForm(choices.mode, choices.changes ?? {}, (setting, value) =>
      keep({ ...choices.changes, [setting]: value }),
    );
  let form = newForm();
  const settings = h("div", {}, form.element);
  const renewForm = () => {
    form = newForm();
    setChildren(settings, form.element);
    showChanges();
  };
  const reset = button("Back to the standard rules", () => {
    keep(undefined);
    renewForm();
    summary.focus();
  });
  reset.classList.add("quiet");
  const summary = h("summary", {}, "Other rules, for a friend or the bot");
  const quickRules = h("span");
  const lessons = new LessonOffer();
  const showLesson = () => lessons.show(participant.isPlaying ? undefined : choices.mode);
  participant.addEventListener("change", showLesson, { signal });
  showLesson();
  const levelText = h("p", {}, HOUSE_LEVELS[choices.level - 1]);

  /** @param {LobbyRequest} request */
  const ask = (request) => {
    participant.ask(request);
    location.assign(request.challenge ? "#/link" : "#/play");
  };
  /** @param {(rules: AskedRules) => LobbyRequest} request */
  const askWithRules = (request) => () => {
    const rules = form.read();
    if (rules) ask(request(rules));
  };

  const cards = MODES.map((definition) => {
    const { id: mode, name } = definition;
    const input = radio("mode", name, mode === choices.mode, () => {
      saved.choices.set(Object.assign(choices, { mode }));
      renewForm();
      showLesson();
    });
    input.setAttribute("aria-describedby", `${mode} ${mode}-changes ${mode}-crowd`);
    const goal = h("span", { class: "goal", id: mode });
    const changes = h("span", { class: "changes", id: `${mode}-changes` });
    const crowd = h("span", { class: "crowd", id: `${mode}-crowd` });
    const parts = [input, pictureOf(definition), h("b", {}, name), goal, changes, crowd];
    return { mode, goal, changes, crowd, element: h("label", "card mode", ...parts) };
  });
  const showChanges = () => {
    for (const { mode, goal, changes } of cards) {
      setText(goal, goalOf(rulesFor(mode)));
      setText(changes, changesText(rulesFor(mode)));
    }
    reset.hidden = cards.every(({ changes }) => !changes.textContent);
    setText(quickRules, changesText(rulesFor(choices.mode)) && "It has the standard rules. ");
  };
  showChanges();
  watchCrowd((everyone) => {
    for (const { mode, crowd } of cards) {
      const here = everyone?.modes.find((each) => each.mode === mode);
      setText(crowd, here ? crowdText(here) : "");
      crowd.classList.toggle("waited-in", !!here?.waiting);
    }
  }, signal);
  const modes = cards.map(({ element }) => element);
  const levels = HOUSE_LEVELS.map((text, index) => {
    const level = index + 1;
    const input = radio("level", `Level ${level}`, level === choices.level, () => {
      saved.choices.set(Object.assign(choices, { level }));
      setText(levelText, text);
    });
    return h("label", {}, input, String(level));
  });

  const friendLength = lengthField("Length with a friend", choices.friendFirstTo, (friendFirstTo) =>
    saved.choices.set(Object.assign(choices, { friendFirstTo })),
  );
  const houseLength = lengthField("Length with the bot", choices.houseFirstTo, (houseFirstTo) =>
    saved.choices.set(Object.assign(choices, { houseFirstTo })),
  );
  const challenge = askWithRules((rules) => ({
    challenge: { rules, firstTo: choices.friendFirstTo },
  }));
  const house = askWithRules((rules) => ({
    seek: { rules, houseBotLevel: choices.level, firstTo: choices.houseFirstTo },
  }));
  const quick = () => ask({ seek: { rules: { mode: choices.mode } } });
  const stakes = h("span");
  const showStakes = () =>
    identity.named
      ? setChildren(stakes, "It is rated if they have a name too.")
      : setChildren(stakes, h("a", { href: "#/account" }, "Take a name"), " to be rated.");
  identity.addEventListener("change", showStakes, { signal });
  showStakes();

  root.className = "home";
  root.append(
    h(
      "h1",
      {},
      h("small", {}, "Tilebout "),
      "2048, ",
      h("em", {}, "head"),
      " to ",
      h("em", {}, "head"),
    ),
    h("p", "or-solo", "Or on your own: ", h("a", { href: "#/solo" }, "Solo")),
    lessons.element,
    h(
      "div",
      "step-row",
      h("h2", "step", "Pick a game"),
      lessons.opener,
      rulesButton(() => rulesFor(choices.mode)),
    ),
    h("div", { class: "modes", role: "radiogroup", "aria-label": "Mode" }, ...modes),
    h("h2", "step", "Pick an opponent"),
    h(
      "div",
      "card options",
      option(
        "A friend",
        h("p", {}, "Send a link. They need no account and nothing to install."),
        h("div", "start-row", friendLength, button("Get a challenge link", challenge, "primary")),
      ),
      option(
        "Anyone",
        h("p", {}, "Meet whoever is looking for a match. ", quickRules, stakes),
        button("Quick match", quick),
      ),
      option(
        "The house bot",
        h(
          "div",
          "level-row",
          h("div", { class: "levels", role: "radiogroup", "aria-label": "Level" }, ...levels),
          levelText,
        ),
        h("div", "start-row", houseLength, button("Play the bot", house)),
      ),
    ),
    h("div", "extras", h("details", {}, summary, settings, reset), codeForm("A friend's code")),
    aloneCard(),
    h(
      "p",
      "for-a-group",
      "More than two of you? ",
      h("a", { href: "#/tournaments" }, "Play a tournament"),
    ),
  );
}

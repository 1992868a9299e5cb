// Creating a tournament. A guest takes a name in the same step.

import { fetchTournaments } from "../../net/api.js";
import { HostConnection } from "../../net/host-connection.js";
import { identity } from "../../net/identity.js";
import { freshKey } from "../../net/registration.js";
import { saved } from "../../net/saved.js";
import { h, heading, setChildren, setText } from "../../ui/dom.js";
import { actions, causeOf, isNotFound, link } from "../../ui/notice.js";
import { tournamentRoute } from "../../ui/places.js";
import { sentence } from "../../ui/wording.js";
import { nameInput, registrationStatus, takeName } from "../sign-in.js";
import { noTournamentsNotice } from "./list.js";
import { field, SettingsForm } from "./settings-form.js";

/** @import { Visit } from "../../main.js" */
/** @import { AskedSettings } from "../../net/tournament-types.js" */

/** @param {Visit} visit */
export function createView({ root, signal, participant }) {
  const settings = new SettingsForm();
  const name = nameInput();
  const nameField = field("Your name, as its host. It needs no password", name);
  const send = h("button", "button primary", "Create it");
  const state = h("p", { class: "status-line", role: "status" });

  /** @type {(text: string, isProblem?: boolean) => void} */
  const say = (text, isProblem = false) => {
    setText(state, text);
    state.classList.toggle("problem", isProblem);
  };
  const host = () => (identity.named?.refused ? null : identity.named);
  const showHost = () => {
    nameField.hidden = name.disabled = host() !== null;
    const called = host()?.name ?? name.value.trim().slice(0, 20);
    settings.defaultTitle = called ? `${called}'s tournament` : "Tournament";
  };

  /**
   * The request is stored until it is answered, so a reload repeats it and makes no second tournament.
   * @param {{ settings: AskedSettings, key: string }} creation
   * @param {string} token
   */
  const create = async (creation, token) => {
    saved.creation.set(creation);
    send.disabled = true;
    say("Creating it…");
    const life = new AbortController();
    signal.addEventListener("abort", () => life.abort());
    const connection = new HostConnection(token, life.signal);
    connection.addEventListener("change", () => {
      const { trouble } = connection;
      if (trouble) say(`${sentence(trouble.cause)} This page keeps trying.`, true);
    });
    try {
      location.replace(tournamentRoute(await connection.create(creation)));
    } catch (failure) {
      say(causeOf(failure), true);
      send.disabled = false;
    }
    saved.creation.set(null);
    life.abort();
  };

  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    if (!host() && participant.isPlaying) {
      say("You can take a name once your match has ended.", true);
      return;
    }
    say("");
    if (!host()) await takeName(name.value.trim());
    const token = host()?.token;
    // A second press while the name was being taken comes here too.
    if (token && !send.disabled && !signal.aborted) {
      create({ settings: settings.read(), key: freshKey() }, token);
    }
  };

  root.className = "page narrow";
  root.append(
    heading("Host a tournament"),
    h(
      "form",
      { class: "tournament-settings", submit },
      settings.element,
      h("div", {}, nameField, registrationStatus(signal), state),
      actions(send, link("#/tournaments", "Back to the list")),
    ),
  );
  name.addEventListener("input", showHost);
  identity.addEventListener("change", showHost, { signal });
  signal.addEventListener("abort", () => saved.creation.set(null));
  showHost();

  const [unanswered, token] = [saved.creation.get(), host()?.token];
  if (unanswered && token) create(unanswered, token);
  fetchTournaments({}, { limit: 1 }, signal).catch((failure) => {
    if (isNotFound(failure)) setChildren(root, noTournamentsNotice());
  });
}

// Lets the page open when its server cannot be reached.
//
// The server puts `COPY` before this text: every file of one version of the page. So the browser's
// own update of a worker replaces the whole copy at once, and no file is ever cached by itself.
//
// - Every load of the page asks the server first. The copy answers only when the server does not.
// - A tab gets a file of the copy only if it has the copy's version, and the server cannot give it
//   that version's file.
// - A tab that has had one such file gets no more from the server, which may have been upgraded.
// - All other requests, such as those of the API, are left to the browser.

/* global COPY */

/** @typedef {{ version: string, usesCopy: boolean }} Tab */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** How long a link may be silent before it counts as down. */
const PATIENCE_MS = 4000;

/** A browser stops an idle worker, so what it knows of tabs is stored. The oldest are forgotten. */
const TAB_STORE = `tilebout-tabs:${scope}`;
const MAX_TABS = 200;

const VERSION_TAG = /<meta name="tilebout-version" content="(\w+)"/;

/** @type {Map<string, Tab>} By client id. It also stands in where the browser refuses to store. */
const tabs = new Map();

/** @param {string} id */
const keyOf = (id) => `${scope}tabs/${encodeURIComponent(id)}`;

/**
 * @param {string} id
 * @returns {Promise<Tab | undefined>}
 */
async function tabOf(id) {
  if (tabs.has(id)) return tabs.get(id);
  const stored = caches.match(keyOf(id), { cacheName: TAB_STORE });
  return stored.then((response) => response?.json()).catch(() => undefined);
}

/**
 * @param {string} id
 * @param {Tab} tab
 */
async function noteTab(id, tab) {
  if (!id) return;
  tabs.set(id, tab);
  try {
    const store = await caches.open(TAB_STORE);
    await store.put(keyOf(id), Response.json(tab));
    for (const key of (await store.keys()).slice(0, -MAX_TABS)) await store.delete(key);
  } catch {
    // The tab is then known only until the worker is stopped.
  }
}

/**
 * @param {string} path
 * @param {(text: string) => string} edit
 */
function fromCopy(path, edit = (text) => text) {
  const file = COPY.files.get(path);
  if (!file) return Response.error();
  const headers = {
    "Content-Type": file.type,
    "Content-Security-Policy": COPY.policy,
    // Or the browser might give it to a tab of another version.
    "Cache-Control": "no-store",
  };
  return new Response(edit(file.text), { headers });
}

/**
 * The server's answer, once all of it has come.
 * @param {Request} request
 * @returns {Promise<{ response: Response, text: string } | null>} Null if the server is out of reach.
 */
function fromServer(request) {
  const ask = async () => {
    const response = await fetch(request);
    // A proxy's 5xx means that the server is down. A full server's own says when to try again.
    if (response.status >= 500 && !response.headers.has("Refresh")) return null;
    return { response, text: await response.clone().text() };
  };
  return Promise.race([
    ask().catch(() => null),
    new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS, null)),
  ]);
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const answer = await fromServer(event.request);
  if (!answer) {
    event.waitUntil(noteTab(event.resultingClientId, { version: COPY.version, usesCopy: true }));
    return fromCopy("index.html", (text) => text.replace("<html", "<html data-offline"));
  }
  const version = VERSION_TAG.exec(answer.text)?.[1];
  if (version) event.waitUntil(noteTab(event.resultingClientId, { version, usesCopy: false }));
  else if (answer.response.ok) event.waitUntil(removeWorker());
  return answer.response;
}

/** Whether the server has another version now than the copy, and so than a tab that is still open. */
async function hasServerMovedOn() {
  const index = await fromServer(new Request(scope));
  return !index || (index.response.ok && VERSION_TAG.exec(index.text)?.[1] !== COPY.version);
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function loadFile(event, path) {
  const tab = await tabOf(event.clientId);
  if (tab?.version !== COPY.version) return tab?.usesCopy ? Response.error() : fetch(event.request);
  if (!tab.usesCopy) {
    const answer = await fromServer(event.request);
    const isSame = answer?.text === COPY.files.get(path)?.text;
    if (answer && (isSame || !(await hasServerMovedOn()))) return answer.response;
    event.waitUntil(noteTab(event.clientId, { ...tab, usesCopy: true }));
  }
  return fromCopy(path);
}

/** The server has gone back to a version with no worker, or another program has its address. */
const removeWorker = () =>
  Promise.allSettled([worker.registration.unregister(), caches.delete(TAB_STORE)]);

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  if (mode === "navigate") {
    if (path === "" || path === "index.html") event.respondWith(openPage(event));
  } else if (COPY.files.has(path)) {
    event.respondWith(loadFile(event, path));
  }
});

// A tab that was opened before there was a worker tells its version.
worker.addEventListener("message", (event) => {
  const { id } = /** @type {Client} */ (event.source);
  const tab = { version: String(event.data), usesCopy: false };
  event.waitUntil(tabOf(id).then((known) => (known ? undefined : noteTab(id, tab))));
});

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Styles that are loaded with the module that needs them, so that a first visit asks for fewer files.

import { h } from "./dom.js";

/** @type {Record<string, Promise<unknown>>} */
const loads = {};

/** @param {string} name Of a file in `style/`, without its ending. It is loaded only once. */
export const loadStylesheet = (name) =>
  (loads[name] ??= new Promise((load, error) =>
    document.head.append(h("link", { rel: "stylesheet", href: `style/${name}.css`, load, error })),
  ));

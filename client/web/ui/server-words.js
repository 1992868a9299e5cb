// The server's name and notice, in a strip under the masthead and in the tab's title.

import { server } from "../net/server-info.js";
import { byId, h, setSiteName, setText } from "./dom.js";

export function showServerWords() {
  const strip = byId("server-words");
  const name = h("b", { dir: "auto" });
  const notice = h("p", { dir: "auto" });
  const toggle = () => {
    strip.classList.toggle("whole");
    offerMore();
  };
  const more = h("button", { type: "button", class: "button quiet", click: toggle });
  const offerMore = () => {
    const isWhole = strip.classList.contains("whole");
    const isCut = name.scrollWidth > name.clientWidth || notice.scrollHeight > notice.clientHeight;
    setText(more, isWhole ? "Less" : "More");
    more.ariaExpanded = String(isWhole);
    more.hidden = !isWhole && !isCut;
  };
  const update = () => {
    const { words } = server;
    setText(name, words.name);
    setText(notice, words.notice);
    setSiteName(words.name);
    strip.hidden = !words.name && !words.notice;
    if (!strip.hidden) offerMore();
  };
  strip.append(h("div", {}, name, notice), more);
  // The button changes the strip's size, which an observer must not do in its own frame.
  new ResizeObserver(() => requestAnimationFrame(offerMore)).observe(strip);
  server.addEventListener("change", update);
  update();
}

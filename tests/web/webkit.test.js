import { test } from "node:test";

import { openWebKit } from "./support/other-browsers.js";
import { runShortSuite } from "./support/short-suite.js";

// The window's toolbar keeps it from being as narrow as a phone, but it gets a phone's layout.
test("the page in WebKit", async (t) =>
  runShortSuite(t, "webkit", await openWebKit(t, { width: 480, height: 700 })));

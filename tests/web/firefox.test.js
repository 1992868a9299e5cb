import { test } from "node:test";

import { openFirefox } from "./support/other-browsers.js";
import { runShortSuite } from "./support/short-suite.js";

test("the page in Firefox", async (t) =>
  runShortSuite(t, "firefox", await openFirefox(t, { width: 375, height: 553 })));

// Firefox and WebKit as the system has them, behind one small interface.
//
// Playwright drives only its own builds of these. So Puppeteer drives Firefox, which speaks WebDriver
// BiDi and needs no geckodriver, and Selenium drives WebKitGTK's classic WebDriver.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";

import { atEnd, onPath, scratchFolder, startProgram } from "./programs.js";

/**
 * @typedef {object} Window
 * @property {(url: string) => Promise<unknown>} open
 * @property {() => Promise<unknown>} reload
 * @property {(script: Function, ...args: unknown[]) => Promise<any>} evaluate
 * @property {(key: string) => Promise<unknown>} press An arrow, or "End".
 * @property {(...points: { x: number, y: number }[]) => Promise<unknown>} point Presses the mouse
 *   button at the first point and lets go at the last.
 * @property {() => Promise<Uint8Array>} screenshot
 */

/** A first start builds font caches, which takes long on a loaded machine. */
const PATIENCE_MS = 120_000;

/** A proxy that hangs up at once. Each browser is given it for all hosts but loopback. */
async function refusingProxy(t) {
  const listener = createServer((socket) => socket.destroy());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => listener.close());
  return listener.address().port;
}

/** Keeps a browser out of the user's home, desktop session and speakers. */
async function ownEnvironment(t) {
  const home = await scratchFolder(t);
  return {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    LANG: "C.UTF-8",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
  };
}

/** Puppeteer's own turn off updates, telemetry, safe browsing and remote settings. */
const firefoxPreferences = (proxyPort) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": proxyPort,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": proxyPort,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "media.volume_scale": "0.0",
  // Spare processes, which no test uses.
  "dom.ipc.processPrelaunch.enabled": false,
});

/** @returns {Promise<Window>} */
export async function openFirefox(t, viewport) {
  const { default: puppeteer } = await import("puppeteer-core");
  const env = await ownEnvironment(t);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath(process.env.TILEBOUT_FIREFOX || "firefox-esr"),
    extraPrefsFirefox: firefoxPreferences(await refusingProxy(t)),
    // Without this variable a release build ignores the preference that turns remote settings off.
    env: { ...env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    defaultViewport: viewport,
    timeout: PATIENCE_MS,
  });
  atEnd(t, () => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  return {
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    press: (key) => page.keyboard.press(key),
    async point(first, ...rest) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    screenshot: () => page.screenshot(),
  };
}

/** The top left corner of an XWD image with 32 bits a pixel, as a PNG. */
async function pngOf(xwd, width, height) {
  const { PNG } = await import("pngjs");
  const [headerBytes, rowBytes, colours] = [0, 48, 76].map((at) => xwd.readUInt32BE(at));
  const pixels = xwd.subarray(headerBytes + 12 * colours);
  const png = new PNG({ width, height });
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = Math.floor(pixel / width) * rowBytes + 4 * (pixel % width);
    png.data.set([pixels[at + 2], pixels[at + 1], pixels[at], 255], 4 * pixel);
  }
  return PNG.sync.write(png);
}

/** WebKitGTK has no headless mode, so it draws on an X server of its own. */
async function startDisplay(t) {
  const folder = await scratchFolder(t);
  const flags = ["-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1280x900x24"];
  const server = startProgram(t, onPath("Xvfb"), [...flags, "-fbdir", folder]);
  // A signal that it can catch lets it remove its socket.
  atEnd(t, () => server.stop("SIGTERM"));
  return {
    name: `:${(await server.says(/^(\d+)\n/m))[1]}`,
    read: () => readFile(join(folder, "Xvfb_screen0")),
  };
}

/** Selenium would wait for ever for a browser that has hung. */
async function answeredInTime(answer, command) {
  let timer;
  const late = new Promise((_, fail) => {
    timer = setTimeout(fail, PATIENCE_MS, new Error(`WebKit did not answer ${command}`));
  });
  return Promise.race([answer, late]).finally(() => clearTimeout(timer));
}

/** @returns {Promise<Window>} */
export async function openWebKit(t, viewport) {
  const { Capabilities, Key, WebDriver } = await import("selenium-webdriver");
  const { Executor, HttpClient } = await import("selenium-webdriver/http/index.js");
  const { waitForServer } = await import("selenium-webdriver/http/util.js");
  const { findFreePort } = await import("selenium-webdriver/net/portprober.js");

  const display = await startDisplay(t);
  const env = {
    ...(await ownEnvironment(t)),
    DISPLAY: display.name,
    // There is no graphics card to draw with.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const refuser = `127.0.0.1:${await refusingProxy(t)}`;
  const port = await findFreePort("127.0.0.1");
  const url = `http://127.0.0.1:${port}`;
  startProgram(t, onPath("WebKitWebDriver"), ["--host=127.0.0.1", `--port=${port}`], env);
  await waitForServer(url, PATIENCE_MS);
  const proxy = {
    proxyType: "manual",
    httpProxy: refuser,
    sslProxy: refuser,
    noProxy: ["127.0.0.1"],
  };
  const executor = new Executor(new HttpClient(url));
  const driver = WebDriver.createSession(
    { execute: (command) => answeredInTime(executor.execute(command), command.getName()) },
    new Capabilities({ proxy }),
  );
  await driver.getSession();
  atEnd(t, () => driver.quit());

  const frame = await driver.executeScript(() => outerHeight - innerHeight);
  const [width, height] = [viewport.width, viewport.height + frame];
  await driver.manage().window().setRect({ width, height });
  const keyNamed = (key) => Key[key.replace("Arrow", "ARROW_").toUpperCase()];
  const pixel = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y), duration: 0 });
  return {
    open: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    evaluate: (script, ...args) => driver.executeScript(script, ...args),
    press: (key) => driver.actions().sendKeys(keyNamed(key)).perform(),
    point(first, ...rest) {
      const actions = driver.actions().move(pixel(first)).press();
      for (const point of rest) actions.move(pixel(point));
      return actions.release().perform();
    },
    // The driver's own screenshot can hang, as of WebKitGTK 2.50.
    screenshot: async () => pngOf(await display.read(), width, height),
  };
}

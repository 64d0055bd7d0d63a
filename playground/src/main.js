// Starts the playground: unpacks the solver, wires the masthead, and opens what the address says.

import { byId, listenForKeys, swapLightAndDark } from "../../crates/analysis/src/report/page/dom.js";
import { keep, kept } from "./address.js";
import { App } from "./app.js";
import { Engine } from "./engine.js";
import { announce, copy } from "./notices.js";
import { unpack } from "./packing.js";
import { ProgressBar } from "./progress.js";
import { DEFAULTS, setupOf } from "./state.js";

/** @param {boolean} isFolded */
function fold(isFolded) {
  byId("panel").hidden = isFolded;
  Object.assign(byId("fold"), { ariaExpanded: `${!isFolded}`, textContent: isFolded ? "Show the game" : "Hide the game" });
}

/** @param {App} app */
async function share(app) {
  if (await app.address.write(app.state)) return copy(location.href, byId("share"));
  announce("This is too much for a link. Save the rules to a file, or shorten the position.");
}

async function start() {
  const module = await unpack(byId("solver").textContent, "gzip").arrayBuffer();
  const engine = new Engine(module, new ProgressBar());
  const app = new App(engine, await engine.ask(setupOf(DEFAULTS), "gallery", {}));
  const { style } = document.documentElement;

  byId("theme").addEventListener("click", swapLightAndDark);
  byId("fold").addEventListener("click", () => fold(!byId("panel").hidden));
  byId("share").addEventListener("click", () => share(app));
  byId("stop").addEventListener("click", () => engine.stop());
  addEventListener("keydown", ({ key }) => key === "Escape" && !app.gallery.dialog.open && engine.stop());
  listenForKeys(() => app.view?.keys ?? {});
  addEventListener("popstate", () => app.followAddress());
  addEventListener("pagehide", () => keep({ state: app.state, colorScheme: style.colorScheme, isFolded: Boolean(byId("panel").hidden) }));

  const keepsake = kept();
  if (!keepsake) return app.followAddress();
  style.colorScheme = keepsake.colorScheme;
  fold(keepsake.isFolded);
  app.load(keepsake.state);
  if (history.state || !location.hash) app.address.writeSoon(keepsake.state);
}

start().catch((error) => announce(`The playground could not start (${error}). It needs a browser from 2024 or later, with WebAssembly.`));

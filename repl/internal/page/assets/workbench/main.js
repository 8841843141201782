// @ts-check
// The start: find out where the engine is, wait for it, and put the workbench up.

import { fill } from "../dom.js";
import { Engine } from "./engine.js";
import { reach, serverTransport } from "./served.js";
import { held } from "./storage.js";
import { loadEngine, workerTransport } from "./wasm.js";
import { Workbench } from "./workbench.js";

/** @import { Transport, Workspace } from "./protocol.js" */

/** @param {string} text */
function say(text) {
  fill(document.querySelector(".loading p"), text);
}

/**
 * @param {Workspace} workspace
 * @returns {Promise<(name: string) => Transport>}
 */
async function connect({ served, engineBytes = 1 }) {
  if (served) {
    const tab = held.get("tab", crypto.randomUUID());
    held.set("tab", tab);
    return (name) => serverTransport(`${tab}-${name}`);
  }
  const engine = await loadEngine((bytes) => {
    document.querySelector("progress")?.setAttribute("value", String(bytes / engineBytes));
    say(`Fetching the engine: ${(bytes / 1e6).toFixed(1)} of ${(engineBytes / 1e6).toFixed(1)} MB`);
  });
  say("Starting the engine…");
  return () => workerTransport(engine);
}

try {
  /** @type {Workspace} */
  const workspace = await (await reach("workspace.json")).json();
  const transport = await connect(workspace);
  const checker = new Engine(transport("check"));
  const { library, mistakes } = await checker.call({ method: "list" });
  if (!library) throw new Error(mistakes?.[0].text);
  await new Workbench(workspace, library, checker, transport).start();
} catch (failure) {
  document.querySelector("progress")?.remove();
  say(`The workbench could not start. ${failure instanceof Error ? failure.message : ""}`);
}

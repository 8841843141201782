// @ts-check
// A worker that runs the engine. Its first message is the compiled module, and each later one a request.

/**
 * What Go's own wasm_exec.js and the engine define.
 * @typedef {object} Defined
 * @property {new () => { importObject: WebAssembly.Imports, exited: boolean, run(instance: WebAssembly.Instance): Promise<void> }} Go
 * @property {(request: string, send: (message: string) => void) => void} thusAnswer
 */
const defined = /** @type {Defined} */ (/** @type {unknown} */ (globalThis));

/** @type {ReturnType<typeof start> | undefined} */
let started;

/** @param {WebAssembly.Module} engine */
async function start(engine) {
  await import(new URL("../wasm_exec.js", import.meta.url).href);
  const go = new defined.Go();
  go.run(await WebAssembly.instantiate(engine, go.importObject)).catch(reportError);
  return go;
}

/** @param {string} request */
async function answer(request) {
  const go = await started;
  defined.thusAnswer(request, (message) => postMessage(message));
  if (go?.exited) throw new Error("the engine has ended");
}

addEventListener("message", ({ data }) => {
  if (started) answer(data).catch(reportError);
  else started = start(data);
});

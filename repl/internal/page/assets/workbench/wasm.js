// @ts-check
// The way to an engine that is WebAssembly in a worker. A busy worker hears nothing, so to stop it is to replace it.

/** @import { Message, Transport } from "./protocol.js" */

/**
 * loadEngine fetches and compiles the engine. Its file is compressed, so that no server has to know how.
 * @param {(bytes: number) => void} onProgress
 */
export async function loadEngine(onProgress) {
  const response = await fetch("engine.bin");
  if (!response.ok || !response.body) throw new Error(`The engine could not be fetched: ${response.status}.`);
  let bytes = 0;
  const counted = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      onProgress(bytes);
      onward.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * @param {WebAssembly.Module} engine
 * @returns {Transport}
 */
export function workerTransport(engine) {
  /** @type {Worker | undefined} */
  let worker;
  let giveUp = () => {};
  const end = () => {
    worker?.terminate();
    worker = undefined;
  };
  return {
    exchange: (request, hear) => new Promise((resolve, reject) => {
      if (!worker) {
        worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        worker.postMessage(engine);
      }
      /** @param {Message} message */
      const pass = (message) => {
        hear(message);
        if (message.reply) resolve();
      };
      giveUp = () => pass({ reply: { stopped: true } });
      worker.onmessage = ({ data }) => pass(JSON.parse(data));
      worker.onerror = (event) => {
        event.preventDefault();
        end();
        reject(new Error("The engine had to end, most likely because the model needs more memory, or nests more deeply, than a browser allows."));
      };
      worker.postMessage(JSON.stringify(request));
    }),
    stop() {
      end();
      giveUp();
    },
  };
}

// @ts-check
// The way to `thus web`. Addresses are relative, so each carries the secret that the page's own has.

/** @import { Transport } from "./protocol.js" */

// How long the server has to say that it has stopped, in milliseconds, before the page hangs up.
const STOP_PATIENCE = 800;
const GONE = "`thus web` is not answering. Start it again and open the address that it prints: your text is kept.";

/**
 * reach is fetch, but fails in words for people. A clash is no failure.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function reach(path, options) {
  const response = await fetch(path, options).catch(() => undefined);
  if (!response || response.status === 403) throw new Error(GONE);
  if (!response.ok && response.status !== 409) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} name tells this engine from the server's others
 * @returns {Transport}
 */
export function serverTransport(name) {
  let line = new AbortController();
  return {
    async exchange(request, hear) {
      line = new AbortController();
      const { signal } = line;
      try {
        const response = await reach(`call/${name}`, { method: "POST", body: JSON.stringify(request), signal });
        for await (const text of linesOf(response)) hear(JSON.parse(text));
      } catch (failure) {
        if (!signal.aborted) throw failure instanceof TypeError ? new Error(GONE) : failure;
        hear({ reply: { stopped: true } });
      }
    },
    stop() {
      const stopped = line;
      reach(`stop/${name}`, { method: "POST" }).catch(() => stopped.abort());
      setTimeout(() => stopped.abort(), STOP_PATIENCE);
    },
  };
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = read.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

// @ts-check
// A model inside a link: its name, a line end and its text, deflated and then written in base64url.

/** @import { Model } from "./protocol.js" */

// In bytes. A short link can unpack to a thousand times its size.
const LARGEST_MODEL = 4_000_000;

/** @param {Uint8Array} bytes */
export function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {Model} model */
export async function pack({ name, text }) {
  const deflated = new Blob([name, "\n", text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return base64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * unpack gives a model with no home, which can therefore read no file.
 * @param {string} packed
 * @returns {Promise<Model>}
 */
export async function unpack(packed) {
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > LARGEST_MODEL) throw new RangeError();
      onward.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const whole = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limited)).text();
    const end = whole.indexOf("\n");
    return { name: whole.slice(0, Math.max(0, end)).split("/").at(-1) || "model.thus", text: whole.slice(end + 1) };
  } catch {
    throw new Error(size > LARGEST_MODEL ? "The model in this link is larger than the limit of 4 MB." : "This link is damaged. Perhaps its end was cut off.");
  }
}

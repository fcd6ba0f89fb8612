// Text that stands for bytes, and those bytes packed small.

/** @param {string} text In Base64, of either alphabet. */
export function bytesOf(text) {
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/** @param {Uint8Array} bytes */
export function inBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Text in letters that a link may have.
 * @param {string} text
 */
export async function squeezed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return inBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * It fails with a `RangeError` as soon as there are too many bytes, since a few can unpack to very many.
 * @param {string} letters
 * @param {number} most
 */
export function unsqueezed(letters, most = Infinity) {
  let count = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      count += chunk.length;
      if (count > most) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytesOf(letters)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return readWhole(stream.pipeThrough(limit));
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream */
async function readWhole(stream) {
  const chunks = [];
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value);
  return new Blob(chunks);
}

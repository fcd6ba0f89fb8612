// Handing a file to the person.

/** @import { Download } from "./types.js" */

import { make } from "./dom.js";

// The browser has begun to save the file by then.
const TIME_TO_SAVE = 60_000;

/** @param {Download | { name: string, text: BlobPart }} file */
export function download({ name, text }) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), TIME_TO_SAVE);
}

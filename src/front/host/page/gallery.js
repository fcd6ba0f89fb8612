// The pictures that the game's scripts name. Each is fetched once, and only ever drawn as an image, in which no script
// runs.

/** @import { PictureFile } from "./types.js" */

const OWNERS_COLOR = "currentColor";

/** @type {Map<string, Promise<PictureFile>>} */
const files = new Map();
/** @type {Map<string, Promise<HTMLImageElement | null>>} */
const loading = new Map();
/**
 * It holds null for one that the browser cannot draw.
 * @type {Map<string, HTMLImageElement | null>}
 */
const loaded = new Map();

/** @type {(id: string) => Promise<PictureFile>} */
let fetchFile;
/** @type {() => void} */
let onLoaded;

/**
 * @param {(id: string) => Promise<PictureFile>} source
 * @param {() => void} listener Called whenever a picture has become ready.
 */
export function openGallery(source, listener) {
  fetchFile = source;
  onLoaded = listener;
}

/**
 * A picture in an owner's colour, if it is ready. If not, it is on its way.
 * @param {string} id
 * @param {string} color
 */
export function pictureNow(id, color) {
  pictureSoon(id, color);
  return loaded.get(id + color);
}

/**
 * @param {string} id
 * @param {string} color
 */
export function pictureSoon(id, color) {
  const picture = loading.get(id + color) ?? load(id, color);
  loading.set(id + color, picture);
  return picture;
}

/**
 * @param {string} id
 * @param {string} color
 */
async function load(id, color) {
  const file = files.get(id) ?? fetchFile(id);
  files.set(id, file);
  const image = new Image();
  try {
    image.src = addressOf(await file, color);
  } catch {
    // It is asked for again when the connection is back.
    files.delete(id);
    loading.delete(id + color);
    return null;
  }
  const picture = await new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
  });
  loaded.set(id + color, picture);
  onLoaded();
  return picture;
}

/**
 * @param {PictureFile} file
 * @param {string} color
 */
function addressOf({ format, text }, color) {
  if (format === "png") return `data:image/png;base64,${text}`;
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text.replaceAll(OWNERS_COLOR, color))}`;
}

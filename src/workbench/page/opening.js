// What comes from elsewhere: links, packs, saves and single files. None of it takes the place of the person's own.

/** @import { Bench } from "./bench.js" */
/** @import { Files } from "./types.js" */

import { make } from "../../front/host/page/dom.js";
import { inBase64, unsqueezed } from "./bytes.js";
import { Refused } from "./core.js";
import { attemptInDialog, closeDialog, field, form, openDialog } from "./dialogs.js";
import { PACKS, addToGame } from "./house-rules.js";
import { announce } from "./notices.js";
import { Project } from "./project.js";

export const LINK_START = "#rules=";
/** `docs/limits.md` states these. */
const LARGEST_RULES = 4 << 20;
const LARGEST_FILE = 32 << 20;

/** Where a single file goes, by its name and by how it begins its declarations. */
const PLACES = /** @type {[RegExp, RegExp, string][]} */ ([
  [/\.lua$/i, /^\s*define\s*[{(]/m, "scripts/games/"],
  [/\.lua$/i, /^\s*special\s*[{(]/m, "scripts/specials/"],
  [/\.lua$/i, /^\s*rule\s*[{(]/m, "scripts/rules/"],
  [/\.lua$/i, /^/, "scripts/lib/"],
  [/\.(svg|png)$/i, /^/, "scripts/pictures/"],
  [/\.play$/i, /^/, "tests/scenarios/"],
  [/\.toml$/i, /^/, "variants/"],
  [/\.txt$/i, /^/, ""],
]);

/**
 * @param {Bench} bench
 * @param {string} letters What follows the `=` of a link.
 */
export async function openSharedRules(bench, letters) {
  // Some chat programs add a query string.
  const [rules = ""] = letters.trim().split(/[?&]/);
  let text;
  try {
    text = await (await unsqueezed(rules, LARGEST_RULES)).text();
  } catch (cause) {
    if (cause instanceof RangeError) throw Refused.because(`shared rules may have at most ${LARGEST_RULES >> 20} MB`);
    throw Refused.because("this link is damaged, or has been cut short; ask for it again, or for a file");
  }
  await openPack(bench, "the link", text);
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {string} text A pack or a save.
 */
async function openPack(bench, name, text) {
  const { files, recipe, addon } = await bench.desk.askCore({ unpack: { name, text } });
  if (addon) return addPackedRule(bench, name, text);
  const paths = Object.keys(files);
  // A save has all its rules. A pack finds some by name, and must not find the person's own copies of those.
  const isAtHome = !recipe && paths.every((path) => bench.project.files[path] === files[path]);
  const script = paths.find((path) => /^scripts\/(specials|rules|games)\//.test(path)) ?? paths[0];
  const title = script ? `Shared: ${script.replace(/^.*\/|\.\w+$/g, "").slice(0, 40)}` : "Shared rules";
  if (!isAtHome) bench.turnTo(await Project.visiting(title, files));
  await (recipe ? bench.start(recipe, true) : bench.openSave(text));
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {string} text
 */
async function addPackedRule(bench, name, text) {
  const path = `${PACKS}${name.replace(/\.toml$/i, "").replace(/[^\p{L}\p{N}-]+/gu, "-")}.toml`;
  addFiles(bench, { [path]: text });
  bench.files.open(path);
  if (bench.desk.standing) await addToGame(bench, `./${path}`);
  else announce(`${name} is among your files. Start a game, and press “Add to the game”.`);
}

/**
 * @param {Bench} bench
 * @param {Files} files
 */
function addFiles({ project }, files) {
  const isTaken = (/** @type {string} */ path) =>
    Object.hasOwn(project.files, path) && project.files[path] !== files[path];
  const taken = Object.keys(files).find(isTaken);
  if (taken) throw Refused.because(`you have another ${taken}, which is left as it is; delete that first`);
  project.write(files);
}

/**
 * Its files go into a project of their own, where they can be edited.
 * @param {Bench} bench
 * @param {string} path
 */
export async function unpackIntoProject(bench, path) {
  const { desk, project } = bench;
  const { files, addon } = await desk.askCore({ unpack: { name: path, text: project.files[path] } });
  bench.turnTo(await Project.visiting(`Shared: ${addon}`, files));
  await bench.tryOut(addon);
}

/** @param {File} file */
async function textOf(file) {
  if (file.size > LARGEST_FILE)
    throw Refused.because(`${file.name} is larger than the limit of ${LARGEST_FILE >> 20} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.png$/i.test(file.name)) return inBase64(bytes);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {
    // The reason follows.
  }
  throw Refused.because(`${file.name} is not UTF-8 text; save it as UTF-8`);
}

/**
 * @param {Bench} bench
 * @param {File} file
 */
export async function openFile(bench, file) {
  const { name } = file;
  const text = await textOf(file);
  const isPackOrSave = /\.save$/i.test(name) || (!/\.lua$/i.test(name) && /^\s*\[(files|\[rules\])\]/m.test(text));
  const place = PLACES.find(([ending, declaration]) => ending.test(name) && declaration.test(text))?.[2];
  if (isPackOrSave) {
    await openPack(bench, name, text);
  } else if (place === undefined) {
    await bench.openRecord(name, text);
  } else {
    addFiles(bench, { [place + name]: text });
    bench.files.open(place + name);
    bench.files.apply(place + name);
    if (!bench.desk.standing) announce(`${name} is among your files.`);
  }
}

/**
 * @param {Bench} bench
 * @param {Iterable<File>} files
 */
export async function openFiles(bench, files) {
  for (const file of [...files]) await openFile(bench, file);
}

/** @param {Bench} bench */
export function openOpening(bench) {
  const picker = Object.assign(make("input", ""), { id: "picker", type: "file", multiple: true });
  picker.addEventListener("change", () => attemptInDialog(openFiles(bench, picker.files ?? []).then(closeDialog)));
  const link = Object.assign(make("input", ""), { id: "pasted-link", required: true });
  const follow = async () => {
    const [, letters] = link.value.split(LINK_START);
    if (letters === undefined) throw Refused.because(`a link that holds rules has ${LINK_START} in it`);
    await openSharedRules(bench, letters);
    closeDialog();
  };
  openDialog(
    "Open",
    field("A save, a pack, a record, a script or a picture", picker),
    form("Open the link", follow, field("Or a link that you have been sent", link)),
  );
}

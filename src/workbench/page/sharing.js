// Sending the rules to a friend: as a link, as a copy of this file, as a pack, or on paper.

/** @import { Bench } from "./bench.js" */

import { download } from "../../front/host/page/download.js";
import { button, make } from "../../front/host/page/dom.js";
import { squeezed } from "./bytes.js";
import { attemptInDialog, openDialog } from "./dialogs.js";
import { Helper } from "./helper.js";
import { addonOf, isPack } from "./house-rules.js";
import { LINK_START } from "./opening.js";

/** The file as it was, before any script had changed it. */
const PRISTINE = document.documentElement.cloneNode(true);
/** Many chat programs cut a longer one short. */
const LONG_LINK = 4000;
/** Browsers open no much longer one. */
const LONGEST_LINK = 1_000_000;

/**
 * The rules are read from the files again, which a broken script may make take a while.
 * @param {Bench} bench
 * @param {object} request
 * @returns {Promise<{ name: string, text: string }>}
 */
function fileFrom({ project }, request) {
  const helper = new Helper();
  return helper.ask(request, project.files).finally(() => helper.stop());
}

/** @param {string} rules */
function copyWith(rules) {
  const copy = /** @type {HTMLElement} */ (PRISTINE.cloneNode(true));
  copy.querySelector("#built-in-rules")?.replaceChildren(rules);
  // eslint-disable-next-line no-restricted-properties -- It is only read.
  return `<!doctype html>\n${copy.outerHTML}`;
}

/** @param {string} link */
function linkParts(link) {
  if (link.length > LONGEST_LINK) return [make("p", "", "These rules are too large for a link. Send a file instead.")];
  const input = Object.assign(make("input", ""), { id: "link", readOnly: true, value: link, ariaLabel: "The link" });
  input.addEventListener("focus", () => input.select());
  const copy = button(
    "copy link",
    async () => {
      input.select();
      // A page that is not served securely has no clipboard. The link is then selected, ready for Ctrl-C.
      await navigator.clipboard?.writeText(link).then(
        () => copy.replaceChildren("Copied"),
        () => {},
      );
    },
    "Copy",
  );
  const local =
    "This link leads to a file on this computer, and tells where that is. A friend with a workbench of their own can paste it under “Open”.";
  return [
    make("div", "link", input, copy),
    location.protocol === "file:" && make("p", "aside", local),
    link.length > LONG_LINK && make("p", "aside", `It has ${link.length} letters, which some chat programs cut short.`),
  ];
}

/** @param {Bench} bench */
export async function openSharing(bench) {
  const { recipe, variant } = bench.desk.standing ?? {};
  const pack = await fileFrom(bench, { pack: { recipe } });
  const rules = await squeezed(pack.text);
  const link = `${location.href.split("#")[0]}${LINK_START}${rules}`;
  const path = bench.files.path ?? "";
  const addon = isPack(path) ? undefined : addonOf(path);
  const saveCopy = () => download({ name: `${variant}.html`, text: copyWith(rules) });
  const packAlone = () =>
    attemptInDialog(fileFrom(bench, { pack: { recipe: { variant: `./${path}` } } }).then(download));
  openDialog(
    "Share these rules",
    make("h3", "", "A link"),
    make("p", "", "The rules are in the link itself. Your moves and your other files are not."),
    ...linkParts(link),
    make("h3", "", "A file to play"),
    make("p", "", "It is this workbench with the rules built in. Your friend opens it in a browser, and plays."),
    make("div", "buttons", button("download copy", saveCopy, `Download ${variant}.html`)),
    make("h3", "", "A pack"),
    make("p", "", "A small file, for another workbench or for the program."),
    make(
      "div",
      "buttons",
      button("download pack", () => download(pack), "The whole variant"),
      addon && button("download rule", packAlone, `Only ${addon}`),
    ),
  );
}

/** @param {Bench} bench */
export async function openKit(bench) {
  const kit = await fileFrom(bench, { print: { recipe: bench.desk.standing?.recipe } });
  const frame = Object.assign(make("iframe", ""), { title: "The kit" });
  frame.sandbox.add("allow-same-origin", "allow-modals");
  frame.srcdoc = kit.text;
  const print = Object.assign(
    button("print kit", () => frame.contentWindow?.print(), "Print"),
    { className: "primary" },
  );
  openDialog(
    "A kit for paper",
    frame,
    make(
      "div",
      "buttons",
      print,
      button("download kit", () => download(kit), "Download"),
    ),
  );
}

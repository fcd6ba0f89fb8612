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

/**
 * @param {string} id
 * @param {string} label
 * @param {string} link
 */
function copyable(id, label, link) {
  const input = Object.assign(make("input", ""), { id, readOnly: true, value: link, ariaLabel: label });
  input.addEventListener("focus", () => input.select());
  const copy = button(
    `copy ${id}`,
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
  return make("div", "link", input, copy);
}

/** @param {string} rules */
function linkParts(rules) {
  const ending = `${LINK_START}${rules}`;
  const link = `${location.href.split("#")[0]}${ending}`;
  if (link.length > LONGEST_LINK) return [make("p", "", "These rules are too large for a link. Send a file instead.")];
  const whole = copyable("link", "The link", link);
  const warning =
    link.length > LONG_LINK && make("p", "aside", `It has ${link.length} letters, which some chat programs cut short.`);
  if (location.protocol !== "file:") return [whole, warning];

  // A file's address is of no use to a friend, and would tell them the names of one's folders.
  return [
    copyable("friends-link", "The link for a friend", ending),
    make("p", "aside", "A friend with a workbench of their own can paste this under “Open”."),
    warning,
    make("details", "", make("summary", "", "A link for another browser on this computer"), whole),
  ];
}

/** @param {Bench} bench */
export async function openSharing(bench) {
  const { recipe, variant } = bench.desk.standing ?? {};
  const pack = await fileFrom(bench, { pack: { recipe } });
  const rules = await squeezed(pack.text);
  const path = bench.files.path ?? "";
  const addon = isPack(path) ? undefined : addonOf(path);
  const saveCopy = () => download({ name: `${variant}.html`, text: copyWith(rules) });
  const packAlone = () =>
    attemptInDialog(fileFrom(bench, { pack: { recipe: { variant: `./${path}` } } }).then(download));
  openDialog(
    "Share these rules",
    make("h3", "", "A link"),
    make("p", "", "The rules are in the link itself. Your moves and your other files are not."),
    ...linkParts(rules),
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

// Starts the workbench: with the rules that it has been sent, the game that this tab had, or the gallery.

import { byId } from "../../front/host/page/dom.js";
import { Bench } from "./bench.js";
import { openHouseRules } from "./house-rules.js";
import { recallModels } from "./models.js";
import { openNewRule, openOtherFile } from "./new-file.js";
import { attempt } from "./notices.js";
import { LINK_START, openFiles, openOpening, openSharedRules } from "./opening.js";
import { Project } from "./project.js";
import { openReference } from "./reference.js";
import { openKit, openSharing } from "./sharing.js";

/** @param {Bench} bench */
function listen(bench) {
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    "to-gallery": () => bench.showGallery(),
    "back-to-game": () => bench.showGame(),
    "new-game": () => bench.desk.ask({ restart: {} }),
    "house-rules": () => openHouseRules(bench),
    save: () => bench.downloadSave(),
    open: () => openOpening(bench),
    share: () => openSharing(bench),
    paper: () => openKit(bench),
    "new-special": () => openNewRule(bench, "specials"),
    "new-rule": () => openNewRule(bench, "rules"),
    "new-other": () => openOtherFile(bench),
    reference: () => openReference(bench),
    "toggle-workshop": () => document.body.classList.toggle("toggled"),
  };
  for (const [id, press] of Object.entries(buttons)) {
    byId(id).addEventListener("click", () => attempt(Promise.resolve(press())));
  }
  addEventListener("focus", () => bench.project.catchUp());
  addEventListener("hashchange", () => location.hash.startsWith(LINK_START) && attempt(openLink(bench)));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files ?? [];
    if (event.defaultPrevented || files.length === 0) return;
    event.preventDefault();
    attempt(openFiles(bench, files));
  });
}

/** @param {Bench} bench */
async function openLink(bench) {
  try {
    await openSharedRules(bench, location.hash.slice(LINK_START.length));
  } finally {
    if (!bench.desk.standing) await bench.showGallery();
  }
}

/** @param {Bench} bench */
async function begin(bench) {
  const builtIn = byId("built-in-rules").textContent;
  try {
    if (history.state?.game && (await bench.resume(history.state.game))) return;
    if (location.hash.startsWith(LINK_START)) await openSharedRules(bench, location.hash.slice(LINK_START.length));
    else if (builtIn) await openSharedRules(bench, builtIn);
  } finally {
    if (!bench.desk.standing) await bench.showGallery();
  }
}

export const starting = Project.open().then((project) => {
  const bench = new Bench(project);
  listen(bench);
  attempt(begin(bench));
  attempt(recallModels());
  return bench;
});

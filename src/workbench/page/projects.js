// Choosing among the projects, in the gallery.

/** @import { Bench } from "./bench.js" */

import { button, byId, fill } from "../../front/host/page/dom.js";
import { choice, confirmFirst, field } from "./dialogs.js";
import { pair } from "./house-rules.js";
import { attempt } from "./notices.js";
import { Project } from "./project.js";
import * as storage from "./storage.js";

/** @param {Bench} bench */
export async function showProjects(bench) {
  const { project } = bench;
  const stored = await Project.list();
  const all = stored.some(({ id }) => id === project.id) ? stored : [...stored, project];
  /** @param {string} [id] */
  const turnTo = async (id) => {
    bench.turnTo(await Project.open(id));
    await bench.showGallery();
  };
  const chooser = choice(
    all.map(({ id, title }) => pair(id, title)),
    project.id,
  );
  chooser.id = "project";
  chooser.addEventListener("change", () => attempt(turnTo(chooser.value)));
  const remove = () => storage.remove("projects", project.id).then(() => turnTo());
  const askToRemove = () => confirmFirst(`Delete “${project.title}”, with all its files?`, "Delete", remove);
  fill(
    byId("projects"),
    all.length > 1 && field("Project", chooser),
    !project.isOwn && button("delete project", askToRemove, "Delete it"),
  );
}

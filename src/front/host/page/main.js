// Starts the page with the key of its link.

import { Page } from "./page.js";
import { showHeadline } from "./standing.js";

const key = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());
if (!key) showHeadline("This link lacks its key. Ask the host for the whole of it.", "trouble");

export const page = key ? new Page(key) : undefined;

// Starts the page with the key of its link.

import { followWindow } from "./arrangement.js";
import { Connection } from "./connection.js";
import { Page } from "./page.js";
import { showHeadline } from "./standing.js";

followWindow();

// Some chat programs add a query string after the key.
const [key] = location.hash.slice(1).split(/[?&]/);
addEventListener("hashchange", () => location.reload());
if (!key) showHeadline("This link lacks its key. Ask the host for the whole of it.", "trouble");

export const page = key ? new Page((listener) => new Connection(key, listener)) : undefined;

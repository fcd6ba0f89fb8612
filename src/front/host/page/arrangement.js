// Puts the parts of the page into its columns, to suit the window. `layout.css` has the same sizes.

import { byId } from "./dom.js";

const ROOMY = matchMedia("(min-width: 720px) and (min-height: 480px)");
const WIDE = matchMedia("(min-width: 1100px)");

let arranged = "";

/** With no board, the hand lies in front of the table. */
function columns() {
  if (!ROOMY.matches) {
    return { centre: ["bar", "seats", "stage", "recap", "hand", "steps"], right: ["history", "table", "talk"] };
  }
  const [inFront, aside] = document.body.classList.contains("boardless") ? [["hand"], []] : [[], ["hand"]];
  const common = { top: ["bar"], centre: ["stage", ...inFront] };
  if (!WIDE.matches) return { ...common, right: ["seats", ...aside, "recap", "steps", "history", "table", "talk"] };
  return { ...common, left: ["seats", "recap", "table", "talk"], right: [...aside, "steps", "history"] };
}

export function arrange() {
  const wanted = columns();
  if (JSON.stringify(wanted) === arranged) return;
  arranged = JSON.stringify(wanted);
  for (const [column, parts] of Object.entries(wanted)) byId(column).append(...parts.map((part) => byId(part)));
}

export function followWindow() {
  for (const size of [ROOMY, WIDE]) size.addEventListener("change", arrange);
  arrange();
}

// Setting up from a layout that is pasted, or that is in a file on the person's own machine.

import { button, byId, fill, make } from "./dom.js";

const HOW_TO_WRITE =
  "A layout has a line for each row, the front row first, and its columns run from a. Write each piece as its name or " +
  "its symbol, and an empty cell as a dot. ";

/**
 * A message is one line, so a layout goes as its rows with `/` between them.
 * @param {string} text
 */
function asRows(text) {
  const rows = text.split(/\r\n?|\n/).map((row) => row.replace(/#.*/, "").replace(/\s+/g, " ").trim());
  return rows.filter(Boolean).join("/");
}

/**
 * @param {(rows: string) => Promise<unknown>} send
 * @param {string | null} example
 */
export function askForLayout(send, example) {
  const dialog = byId("layout", HTMLDialogElement);
  const text = Object.assign(make("textarea", ""), {
    rows: 7,
    wrap: "off",
    spellcheck: false,
    value: example ?? "",
  });
  const file = Object.assign(make("input", ""), {
    type: "file",
    accept: ".txt,.csv,text/plain",
  });
  const complaint = make("p", "complaint");
  text.setAttribute("aria-label", "The layout");
  file.setAttribute("aria-label", "A layout's file");
  complaint.setAttribute("role", "alert");
  file.addEventListener("change", async () => {
    text.value = (await file.files?.[0]?.text()) ?? text.value;
    complaint.textContent = "";
  });
  const use = async () => {
    try {
      await send(asRows(text.value));
      dialog.close();
    } catch (error) {
      complaint.textContent = error instanceof Error ? error.message : String(error);
    }
  };
  const confirm = button("use", use, "Use this layout");
  confirm.className = "primary";
  const advice = make(
    "p",
    "",
    HOW_TO_WRITE,
    example ? "Change this example, paste your own, or choose a file." : "Paste one, or choose a file.",
  );
  const buttons = make(
    "div",
    "buttons",
    confirm,
    button("close", () => dialog.close(), "Cancel"),
  );
  fill(dialog, make("h2", "", "Set up from a layout"), advice, text, file, complaint, buttons);
  dialog.showModal();
}

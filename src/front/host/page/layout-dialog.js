// Setting up from a layout that is pasted, or that is in a file on the person's own machine.

import { button, byId, fill, make } from "./dom.js";

/**
 * A message is one line, so a layout goes as its rows with `/` between them.
 * @param {string} text
 */
function asRows(text) {
  const rows = text.split(/\r\n?|\n/).map((row) => row.replace(/#.*/, "").replace(/\s+/g, " ").trim());
  return rows.filter(Boolean).join("/");
}

/** @param {(rows: string) => Promise<unknown>} send */
export function askForLayout(send) {
  const dialog = byId("layout", HTMLDialogElement);
  const text = Object.assign(make("textarea", ""), {
    rows: 7,
    wrap: "off",
    spellcheck: false,
    ariaLabel: "The layout",
  });
  const file = Object.assign(make("input", ""), {
    type: "file",
    accept: ".txt,.csv,text/plain",
    ariaLabel: "A layout's file",
  });
  const complaint = Object.assign(make("p", "complaint"), { role: "alert" });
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
  const advice = make("p", "", "Paste a layout, or choose a file that has one.");
  const buttons = make(
    "div",
    "buttons",
    confirm,
    button("close", () => dialog.close(), "Cancel"),
  );
  fill(dialog, make("h2", "", "Set up from a layout"), advice, text, file, complaint, buttons);
  dialog.showModal();
}

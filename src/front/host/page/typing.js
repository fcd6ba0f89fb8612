// The line for typing, which takes all that the terminal does.

import { Refusal } from "./connection.js";
import { byId, fill, make } from "./dom.js";

const MOST_SUGGESTIONS = 30;

/** @param {(line: string) => Promise<any>} ask */
export function listenToTyping(ask) {
  const input = byId("line", HTMLInputElement);
  const told = byId("told");
  /** @param {string} text */
  const tell = (text) => {
    told.textContent = text;
    told.hidden = !text;
  };

  byId("typing").addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = input.value;
    try {
      const answer = await ask(line);
      if (input.value === line) input.value = "";
      tell(answer.told ?? "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message);
    }
    fill(byId("completions"));
  });

  input.addEventListener("input", async () => {
    const line = input.value;
    /** @type {{ words: string[] }} */
    const { words } = await ask(`:complete ${line}`).catch(() => ({ words: [] }));
    const start = line.replace(/\S*$/, "");
    const options = words
      .slice(0, MOST_SUGGESTIONS)
      .map((word) => Object.assign(make("option", ""), { value: start + word }));
    if (input.value === line) fill(byId("completions"), ...options);
  });

  input.addEventListener("keydown", (event) => event.key === "Escape" && tell(""));
}

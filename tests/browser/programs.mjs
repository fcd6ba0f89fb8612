// Finds the programs that tests start.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(program) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  return places.find(existsSync);
}

// Puts the workbench into one HTML file. `.ci/web` runs it as `bundle.mjs FOLDER-WITH-THE-CORE FILE`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync, transformSync } from "esbuild";

const LARGEST = 8_000_000;
const OWN = "src/workbench/page";
const BOARDS = "src/front/host/page";
const [built, output] = process.argv.slice(2);

const read = (path) => readFileSync(path, "utf8");
const packages = new Set();

function bundle(entry, globalName) {
  const settings = { bundle: true, minify: true, write: false, metafile: true, nodePaths: [".ci/node_modules"] };
  const { outputFiles, metafile } = buildSync({ ...settings, entryPoints: [entry], globalName });
  for (const input of Object.keys(metafile.inputs)) packages.add(input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return outputFiles[0].text;
}

/** Text that may stand in a script element. */
function inert(text) {
  if (/<\/script|<!--/i.test(text)) throw new Error("a script would end its own element");
  return text;
}

/** The page that a host serves, with its files built in. */
function boardsPage(script) {
  const sheet = (_, name) => `<style>${bundle(join(BOARDS, name))}</style>`;
  const own = `<style>${bundle(join(OWN, "framed.css"))}</style><script type="module">${inert(script)}</script>`;
  return read(join(BOARDS, "index.html"))
    .replace(/<link rel="icon".*>/, "")
    .replace(/<link rel="stylesheet" href="(.*)">/g, sheet)
    .replace(/<script .*<\/script>/, () => own);
}

function licences() {
  const crates = execFileSync("cargo", [
    ...["tree", "--locked", "--no-default-features", "--features", "workbench", "--edges", "normal,no-proc-macro"],
    ...["--target", "wasm32-unknown-emscripten", "--prefix", "none", "--format", "{p}: {l}", "--no-dedupe"],
  ]);
  const others = [...new Set(String(crates).split("\n"))].filter((line) => line && !line.startsWith("houserules"));
  const texts = [...packages].filter(Boolean).map((folder) => read(join(folder, "LICENSE")));
  const opening = "This file has Lua (MIT), Emscripten's runtime (MIT), and these crates:";
  return ["", opening, ...others.sort(), "", "CodeMirror and idb come with these notices:", ...new Set(texts)].join(
    "\n",
  );
}

// A module's names are its own, and tests look at the page by this one.
const framed = `${bundle(join(OWN, "framed.js"), "framed")}window.framed = framed;`;
const script = bundle(join(OWN, "main.js"), "workbench");
const loader = transformSync(read(join(built, "workbench.js")), { minify: true }).code;
// The frames inherit the policy, so it names the board's script and that of a review's replays too.
const hashes = [script, framed, read("src/picture/replay.js")].map(
  (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`,
);
const policy = [
  "default-src 'none'",
  `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri about:",
  "form-action 'none'",
];
const parts = {
  policy: policy.join("; "),
  icon: `data:image/svg+xml;base64,${btoa(read(join(BOARDS, "icon.svg")))}`,
  style: bundle(join(OWN, "workbench.css")),
  boardsPage: JSON.stringify(boardsPage(framed)).replaceAll("<", "\\u003c"),
  worker: inert(loader + bundle(join(OWN, "worker.js"))),
  core: gzipSync(readFileSync(join(built, "workbench.wasm")), { level: 9 }).toString("base64"),
  licences: inert(licences()),
  script: inert(script),
};
const page = read(join(OWN, "index.html")).replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);

const size = Buffer.byteLength(page);
if (size > LARGEST) throw new Error(`the workbench has ${size} bytes, which is more than ${LARGEST}`);
writeFileSync(output, page);
console.log(`wrote ${output}, of ${(size / 1e6).toFixed(1)} MB`);

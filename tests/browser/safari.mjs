// Finds what scripts and styles use that Safari 16 lacks, by MDN's tables of what each browser has.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(new URL("../../.ci/", import.meta.url));
const { api, css, javascript } = require("@mdn/browser-compat-data");
const esbuild = require("esbuild");
const ts = require("typescript");

const VERSION = 16;
const COMPILING = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };

function isSupported({ __compat: { support } }) {
  const isBy = (version) => parseFloat(String(version).replace("≤", "")) <= VERSION;
  const isEnough = ({ version_added: since, version_removed: until, prefix, flags }) =>
    isBy(since) && !isBy(until) && !prefix && !flags;
  return [support.safari, support.safari_ios].every((statements) => [statements].flat().some(isEnough));
}

/** Whether a file would have to be rewritten for its syntax. */
function hasNewerSyntax(file, loader) {
  // Safari has had `\p{L}` since 11.1, but esbuild counts it only with the latest Unicode.
  const supported = loader === "js" ? { "regexp-unicode-property-escapes": true } : {};
  const written = (target) => esbuild.transformSync(readFileSync(file, "utf8"), { loader, target, supported }).code;
  return written([`safari${VERSION}`, `ios${VERSION}`]) !== written("esnext");
}

/** The name of a type, and those of the types that it is made of. */
function lineage(type, checker) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => lineage(part, checker));
  const apparent = checker.getApparentType(type);
  const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
  return [apparent.symbol?.name ?? "", ...bases.flatMap((base) => lineage(base, checker))];
}

function entryOf(owner, member) {
  const name = owner.replace(/^Readonly|Constructor$/, "");
  const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);
  if (name === "CSSStyleDeclaration" && !api[name][member]) {
    return css.properties[member.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)];
  }
  return own(api[name], member) ?? own(api[name], `${member}_static`) ?? own(javascript.builtins[name], member);
}

/** The table's entry for an identifier that names something of the browser's. */
function featureOf(identifier, program) {
  const checker = program.getTypeChecker();
  const { parent, text } = identifier;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === identifier;
  const isTakenApart = ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === identifier;
  if (isMember || isTakenApart) {
    const holder = isMember ? parent.expression : parent.parent;
    const owners = [...lineage(checker.getTypeAtLocation(holder), checker), holder.getText()];
    return owners.map((owner) => entryOf(owner, text)).find(Boolean);
  }
  const declarations = checker.getSymbolAtLocation(identifier)?.declarations ?? [];
  const isGlobal = declarations.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()));
  return isGlobal ? (api[text] ?? api.Window[text] ?? javascript.builtins[text]) : undefined;
}

export function lackedInScripts(files) {
  const program = ts.createProgram(files, COMPILING);
  const lacked = files.filter((file) => hasNewerSyntax(file, "js")).map((file) => `the syntax of ${file}`);
  const visit = (node) => {
    const feature = ts.isIdentifier(node) && featureOf(node, program);
    if (feature?.__compat && !isSupported(feature)) lacked.push(node.text);
    ts.forEachChild(node, visit);
  };
  for (const file of files) visit(program.getSourceFile(file));
  return lacked;
}

export function lackedInStyles(file) {
  const text = readFileSync(file, "utf8");
  const lackedOf = (pattern, entryFor) => {
    const names = Array.from(text.matchAll(pattern), ([, name]) => name);
    // A property may come after its own prefixed form.
    return names.filter((name) => entryFor(name) && !isSupported(entryFor(name)) && !text.includes(`-webkit-${name}:`));
  };
  return [
    ...(hasNewerSyntax(file, "css") ? [`the syntax of ${file}`] : []),
    ...lackedOf(/^\s+([a-z][a-z-]*): /gm, (name) => css.properties[name]),
    ...lackedOf(/:([a-z-]+)/g, (name) => css.selectors[name]),
    ...lackedOf(/@([a-z-]+)/g, (name) => css["at-rules"][name]),
    ...lackedOf(/[ (]([a-z-]+)\(/g, (name) => css.types[name] ?? css.types.color[name]),
  ];
}

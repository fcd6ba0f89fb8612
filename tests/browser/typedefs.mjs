// Compares JSON with the typedefs in `types.js`. The values become literals in a TypeScript file, for tsc to judge.

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const ts = createRequire(new URL("../../.ci/", import.meta.url))("typescript");

const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const TYPES = pathOf("src/front/host/page/types.js");
/** It exists only in memory. */
const SAMPLES = pathOf("src/front/host/page/samples.ts");

/**
 * Each sample is a `value`, and the name of the `type` that it should have.
 * `mismatches` are what tsc objects to, and `unseen` the parts of `types.js` that no sample has put to the test.
 */
export function compare(samples) {
  const program = compile(samples);
  const coverage = new Coverage(program);
  for (const statement of program.getSourceFile(SAMPLES).statements.filter(ts.isExpressionStatement)) {
    const { expression: value, type } = statement.expression.expression;
    coverage.seeTypedef(type.typeName.right.text, value);
  }
  const messages = ts.getPreEmitDiagnostics(program).map(({ messageText }) => {
    return ts.flattenDiagnosticMessageText(messageText, "\n");
  });
  return { mismatches: [...new Set(messages)], unseen: coverage.unseen() };
}

function compile(samples) {
  const statements = samples.map(({ type, value }) => `(${JSON.stringify(value)} satisfies Types.${type});`);
  const source = ['import type * as Types from "./types.js";', ...new Set(statements)].join("\n");
  const { config } = ts.readConfigFile(pathOf(".ci/tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, lib: ["es5"] }, pathOf(".ci"));
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (path === SAMPLES ? source : ts.sys.readFile(path));
  return ts.createProgram([TYPES, SAMPLES], options, host);
}

/** Those of `@property` tags, or of a type in braces. */
const propertiesOf = (type) => type.jsDocPropertyTags ?? type.members ?? [];
const typeOf = (declaration) => declaration.type ?? declaration.typeExpression.type ?? declaration.typeExpression;
const isOptional = (property) => Boolean(property.isBracketed || property.questionToken);

/** Follows values through the syntax of `types.js`, and notes each part that some value reaches. */
class Coverage {
  #checker;
  #typedefs = new Map();
  #seen = new Set();
  /** The properties that some object has lacked. */
  #lacked = new Set();

  constructor(program) {
    this.#checker = program.getTypeChecker();
    const file = program.getSourceFile(TYPES);
    const comments = [...file.statements, file.endOfFileToken].flatMap((node) => node.jsDoc ?? []);
    for (const tag of comments.flatMap((comment) => comment.tags ?? []).filter(ts.isJSDocTypedefTag)) {
      this.#typedefs.set(tag.name.text, tag);
    }
  }

  seeTypedef(name, value) {
    const typedef = this.#typedefs.get(name);
    if (typedef) this.#see(typeOf(typedef), value);
  }

  #see(type, value) {
    this.#seen.add(type);
    const elements = value.elements ?? [];
    const fields = new Map(value.properties?.map((field) => [field.name.text, field.initializer]));

    if (ts.isParenthesizedTypeNode(type)) {
      this.#see(type.type, value);
    } else if (ts.isUnionTypeNode(type)) {
      for (const member of type.types) if (this.#fits(member, value)) this.#see(member, value);
    } else if (ts.isIntersectionTypeNode(type)) {
      for (const member of type.types) this.#see(member, value);
    } else if (ts.isArrayTypeNode(type)) {
      for (const element of elements) this.#see(type.elementType, element);
    } else if (ts.isTupleTypeNode(type)) {
      for (const [index, member] of type.elements.entries()) if (elements[index]) this.#see(member, elements[index]);
    } else if (ts.isTypeReferenceNode(type) && type.typeName.text === "Record") {
      const [keyType, valueType] = type.typeArguments;
      this.#seen.add(keyType);
      for (const field of fields.values()) this.#see(valueType, field);
    } else if (ts.isTypeReferenceNode(type)) {
      this.seeTypedef(type.typeName.text, value);
    } else {
      for (const property of propertiesOf(type)) {
        const field = fields.get(property.name.text);
        if (field) this.#see(typeOf(property), field);
        else this.#lacked.add(property);
      }
    }
  }

  #fits(type, value) {
    const checker = this.#checker;
    return checker.isTypeAssignableTo(checker.getTypeAtLocation(value), checker.getTypeFromTypeNode(type));
  }

  unseen() {
    return [...this.#typedefs].flatMap(([name, typedef]) => this.#unseenIn(typeOf(typedef), name));
  }

  #unseenIn(type, place) {
    if (!this.#seen.has(type)) {
      return [ts.isJSDocTypeLiteral(type) ? `${place} is never seen` : `${place} is never seen as ${type.getText()}`];
    }
    const parts = ts.isParenthesizedTypeNode(type) ? [type.type] : (type.types ?? type.elements ?? type.typeArguments);
    if (parts) return parts.flatMap((part) => this.#unseenIn(part, place));
    if (ts.isArrayTypeNode(type)) return this.#unseenIn(type.elementType, `${place}[]`);

    return propertiesOf(type).flatMap((property) => {
      const name = `${place}.${property.name.text}`;
      if (isOptional(property) && !this.#lacked.has(property)) return [`${name} is optional, but never left out`];
      return this.#unseenIn(typeOf(property), name);
    });
  }
}

// `.ci/run` uses this from the project's root.
import js from "@eslint/js";
import globals from "globals";

const rules = { eqeqeq: "error", "no-var": "error", "prefer-const": "error" };
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...rules,
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
  { files: ["tests/**/*.mjs", ".ci/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules },
];

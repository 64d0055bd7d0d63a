// Run from the root of the repository, by `npm run lint`.

import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import htmlParser, { TEMPLATE_ENGINE_SYNTAX } from "@html-eslint/parser";
import { defineConfig } from "eslint/config";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig([
  {
    files: ["**/*.js"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "A rule file's text must stay text." })),
      ],
    },
  },
  { files: ["tests/browser/*.js", "playground/build.js"], languageOptions: { globals: globals.node } },
  { files: ["playground/src/engine.js"], languageOptions: { globals: { WORKER_SOURCE: "readonly" } } },
  {
    files: ["**/*.css"],
    language: "css/css",
    extends: [css.configs.recommended],
    rules: {
      // The scripts set some of the variables.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // An older browser only goes without these.
      "css/use-baseline": ["error", { available: "newly", allowProperties: ["accent-color", "dominant-baseline", "resize", "user-select"] }],
    },
  },
  {
    files: ["**/*.html"],
    plugins: { html },
    languageOptions: {
      parser: htmlParser,
      parserOptions: { templateEngineSyntax: TEMPLATE_ENGINE_SYNTAX.TWIG },
    },
    rules: Object.fromEntries(
      [
        "no-duplicate-attrs",
        "no-duplicate-id",
        "no-invalid-role",
        "no-obsolete-tags",
        "no-positive-tabindex",
        "require-button-type",
        "require-closing-tags",
        "require-doctype",
        "require-input-label",
        "require-lang",
        "require-meta-viewport",
        "require-title",
      ].map((rule) => [`html/${rule}`, "error"]),
    ),
  },
]);

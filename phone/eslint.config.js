import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/worker.js"], languageOptions: { globals: { RELEASE: "readonly" } } },
  { files: ["src/test/**"], languageOptions: { globals: globals.node } },
];

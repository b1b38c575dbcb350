import js from "@eslint/js";
import esX from "eslint-plugin-es-x";
import jsdoc from "eslint-plugin-jsdoc";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import supportedApis from "./.ci/page/supported-apis.js";

const PAGE = "app/topout/web/page";

export default defineConfig(
  js.configs.recommended,
  {
    files: [`${PAGE}/**/*.js`],
    extends: [typescript.configs.recommendedTypeChecked, esX.configs["flat/restrict-to-es2021"]],
    plugins: { jsdoc, page: { rules: { "supported-apis": supportedApis } } },
    languageOptions: { parserOptions: { project: true } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // tsc knows the browser's globals, and finds any other.
      "no-undef": "off",
      "jsdoc/check-param-names": ["error", { checkDestructured: false }],
      "jsdoc/reject-any-type": "error",
      "jsdoc/reject-function-type": "error",
      "page/supported-apis": "error",
      // These are all of ES2022 that Chromium 85 and Safari 15 both have.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-class-static-fields": "off",
      // And Safari 15 lacks this of ES2018.
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
  {
    files: [`${PAGE}/too-old.js`],
    extends: [esX.configs["flat/restrict-to-es5"]],
  },
);

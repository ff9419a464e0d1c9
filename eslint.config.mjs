/** Holds the scripts to the browsers in package.json. */
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

/** Members of elements and the like. `compat` follows only globals, since it does not know a variable's type. */
const NEW_MEMBERS = [
  "checkVisibility",
  "computedStyleMap",
  "hidePopover",
  "inert",
  "requestSubmit",
  "roundRect",
  "showPicker",
  "showPopover",
  "startViewTransition",
  "togglePopover",
];
/** It also overlooks most static methods. */
const NEW_STATICS = ["AbortSignal.any", "AbortSignal.timeout", "Response.json", "URL.canParse", "URL.parse"];
const NEW_CSS = String.raw`/:has\(|\d([dsl]v|cq)(w|h|i|b|min|max)\b/`;
const TRANSFORMS = "/^(translate|rotate|scale)$/";

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    settings: {
      // Report a new method whatever it is called on.
      "es-x": { aggressive: true },
      lintAllEsApis: true,
      // Only read, and on an iPhone it is undefined, which is as good as null.
      polyfills: ["document.fullscreenElement"],
    },
    rules: {
      // Older than 2023, but not in iOS 15.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Newer, but in both browsers.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      // Iterators' new methods have the names of arrays' old ones. tsc, which knows the types, refuses them.
      ...Object.fromEntries(
        Object.keys(es.rules)
          .filter((rule) => rule.startsWith("no-iterator-prototype-"))
          .map((rule) => [`es-x/${rule}`, "off"]),
      ),
      "no-restricted-properties": [
        "error",
        ...NEW_MEMBERS.map((property) => ({ property })),
        ...NEW_STATICS.map((name) => name.split(".")).map(([object, property]) => ({ object, property })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `Literal[value=${NEW_CSS}], TemplateElement[value.raw=${NEW_CSS}]`,
          message: "This selector or unit is too new.",
        },
        {
          selector: [
            `MemberExpression[object.property.name="style"][property.name=${TRANSFORMS}]`,
            `Property[key.name="style"] Property[key.name=${TRANSFORMS}]`,
            `CallExpression[callee.property.name="animate"] Property[key.name=${TRANSFORMS}]`,
            `CallExpression[callee.property.name="setProperty"] > Literal[value=${TRANSFORMS}]`,
          ].join(", "),
          message: "The separate transform properties are too new: use `transform`.",
        },
      ],
    },
  },
  {
    files: ["replay_web/ui/static/too_old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];

/** The linters refuse what Chrome 100 or iOS 15.4 lacks, and let through what both have. Run by `npm test`. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint();

/** By language, the rules that a text breaks. A script that does not parse breaks "syntax". */
const BROKEN = {
  async css(code) {
    const { results } = await stylelint.lint({ code, codeFilename: "replay_web/example.css" });
    return results[0].warnings.map(({ rule }) => rule);
  },
  async js(code) {
    const [{ messages }] = await eslint.lintText(code, { filePath: "replay_web/example.js" });
    return messages.map(({ ruleId }) => ruleId ?? "syntax");
  },
};

const TOO_NEW = [
  ["css", "a { height: 100dvh }", "unit-disallowed-list"],
  ["css", "a { --w: min(9vw, 7.4dvh) }", "unit-disallowed-list"],
  ["css", "a { --w: clamp(33px, (100svh - 425px) / 7, 64px) }", "unit-disallowed-list"],
  ["css", "a { --w: calc((100cqw - 24px) / 17) }", "unit-disallowed-list"],
  ["css", "a { --h: 100cqh }", "unit-disallowed-list"],
  ["css", "a { container-type: size }", "property-disallowed-list"],
  ["css", "@container (min-width: 9px) { a { top: 0 } }", "at-rule-disallowed-list"],
  ["css", "a:not(:has(b)) { top: 0 }", "selector-pseudo-class-disallowed-list"],
  ["css", "a { translate: 0 -4px }", "property-disallowed-list"],
  ["css", "@keyframes spin { to { rotate: 360deg } }", "property-disallowed-list"],
  ["css", "a { scale: 0.95 }", "property-disallowed-list"],
  ["css", "a { transition: top 1s, translate 1s }", "declaration-property-value-disallowed-list"],
  ["css", "a { --tint: color-mix(in srgb, red, blue) }", "function-disallowed-list"],
  ["css", "@media (width < 9px) { a { top: 0 } }", "media-feature-range-notation"],
  ["css", "a { & b { top: 0 } }", "plugin/no-unsupported-browser-features"],
  ["css", "a { grid-template-columns: subgrid }", "plugin/no-unsupported-browser-features"],
  ["js", "document.querySelector('a:has(b)')", "no-restricted-syntax"],
  ["js", "a.style.height = `calc(${n} * 1dvh)`", "no-restricted-syntax"],
  ["js", "a.style.translate = '1px'", "no-restricted-syntax"],
  ["js", "a.animate([{ rotate: '1deg' }])", "no-restricted-syntax"],
  ["js", "/(?<=a)b/", "es-x/no-regexp-lookbehind-assertions"],
  ["js", "/[a]/v", "syntax"],
  ["js", "class A { static {} }", "es-x/no-class-static-block"],
  ["js", "cards.toSorted()", "es-x/no-array-prototype-tosorted"],
  ["js", "Object.groupBy(cards, String)", "es-x/no-object-groupby"],
  ["js", "AbortSignal.timeout(1)", "no-restricted-properties"],
  ["js", "new OffscreenCanvas(1, 1)", "compat/compat"],
  ["js", "requestIdleCallback(draw)", "compat/compat"],
  ["js", "a.inert = true", "no-restricted-properties"],
];

const OLD_ENOUGH = [
  [
    "css",
    "a:is(b, c) { --w: calc(9 * var(--cqw)); inset: 0; aspect-ratio: 1; transform: translate(1px) rotate(1deg) }",
  ],
  ["js", "structuredClone(cards.findLast(Boolean)?.faces.map(String).at(-1) ?? [])"],
];

for (const [language, code, rule] of TOO_NEW) {
  test(`refuses ${code}`, async () => {
    const broken = await BROKEN[language](code);
    assert.ok(broken.includes(rule), `It breaks only: ${broken}`);
  });
}

for (const [language, code] of OLD_ENOUGH) {
  test(`allows ${code}`, async () => assert.deepEqual(await BROKEN[language](code), []));
}

/** Holds the stylesheets to the browsers in package.json. A browser drops what it does not know without a word. */
export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      // A page loses nothing that it needs without these.
      { ignorePartialSupport: true, ignore: ["css-overscroll-behavior", "css-resize", "css3-cursors-grab"] },
    ],
    // The plugin reads caniuse, which has no entry for some of these, and it does not look inside custom properties.
    "unit-disallowed-list": [
      ["dv", "sv", "lv", "cq"]
        .flatMap((kind) => ["w", "h", "i", "b", "min", "max"].map((axis) => kind + axis))
        .concat("vi", "vb", "lh", "rlh", "cap", "ic", "rcap", "rch", "rex", "ric"),
      { message: (unit) => `"${unit}" is too new: use var(--vh), or var(--cqw) from measure.js` },
    ],
    "property-disallowed-list": [["translate", "rotate", "scale", /^(container|anchor|view-transition)/]],
    "declaration-property-value-disallowed-list": {
      "/^(transition|will-change)/": [/(^|[\s,])(translate|rotate|scale)\b/, /allow-discrete/],
      "/^overflow/": ["clip"],
      contain: [/inline-size/],
    },
    "function-disallowed-list": [/^(color|color-mix|light-dark|(ok)?l(ab|ch)|round|mod|rem|a?(sin|cos|tan)|pow|sqrt)$/],
    "selector-pseudo-class-disallowed-list": ["has", "modal", "dir", "popover-open", "user-valid", "user-invalid"],
    "selector-disallowed-list": [/:nth-[\w-]+\([^)]* of /],
    "at-rule-disallowed-list": ["container", "property", "scope", "starting-style"],
    "media-feature-range-notation": "prefix",
  },
};

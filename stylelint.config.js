const ALLOWED = [
  // The page is whole without these.
  "properties.text-size-adjust",
  "properties.text-wrap",
  // Chromium 85 has it for SVG, which is where the page uses it.
  "properties.paint-order",
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features: ALLOWED, prefix: false } }],
  },
};

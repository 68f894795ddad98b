export const TAG = "triptych-shader";

/** The attributes that a running embed follows. */
export const LIVE = ["uniforms", "highlight", "pixel", "time", "autoplay", "theme"];

/** All attributes. docs/embedding.md describes them. */
export const ATTRIBUTES = [
  ...LIVE,
  "src",
  "link",
  "vertex",
  "mesh",
  "panes",
  "dialect",
  "stage",
  "textures",
  "controls",
  "editable",
  "size",
  "tab",
  "playground",
  "height",
];

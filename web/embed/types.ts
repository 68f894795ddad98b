// What scripts see of <triptych-shader>. The npm package has this file as the types of `triptych/embed`.

export type UniformValue = number | boolean | ArrayLike<number>;

export interface ShaderProblem {
  severity: "error" | "warning";
  message: string;
  /** Both are `null` if the problem has no place in the source. Lines count from 1. */
  file: string | null;
  line: number | null;
}

/** All bubble. None has a `detail`: read the element's properties. */
export interface ShaderEventMap {
  /** The embed has loaded, and its properties tell its present state. */
  "triptych-ready": Event;
  /** The text of a file has changed. */
  "triptych-edit": Event;
  /** `uniforms` has changed. */
  "triptych-input": Event;
  /** A compile has ended, and `problems` are its own. */
  "triptych-compile": Event;
  /** `pixel` has changed. */
  "triptych-inspect": Event;
}

/** Setting a property changes that alone. It may be set before the embed has loaded. */
export interface TriptychShader extends HTMLElement {
  /** The shader's text, with the reader's edits. */
  source: string;
  /** The values that the page or the reader has set, by name. */
  get uniforms(): Record<string, number[]>;
  set uniforms(values: Record<string, UniformValue> | string);
  /** Lines, such as `3,7-9`. */
  highlight: string;
  /** The inspected pixel, from the top left. */
  pixel: [x: number, y: number] | null;
  /** In seconds. */
  time: number;
  paused: boolean;
  /** Whether the reader has changed the text or a value. */
  readonly edited: boolean;
  readonly problems: ShaderProblem[];
  /** Takes the reader's changes back. */
  reset(): void;
}

/** Makes an embed of each code block that starts with `// triptych`, now and as the page changes. */
export declare function showFences(): void;

declare global {
  interface HTMLElementTagNameMap {
    "triptych-shader": TriptychShader;
  }
  interface GlobalEventHandlersEventMap extends ShaderEventMap {}
}

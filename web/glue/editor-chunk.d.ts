// What the bundle of web/editor shares with its tools.

export type {};

// A folder of programs, and the order in which samples are taken from it.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Pass } from "./program.ts";

export function digest(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}

export function fileOf(folder: string, id: string): string {
  return join(folder, `${id}.json`);
}

export function passesOf(folder: string, id: string): Pass[] {
  return JSON.parse(readFileSync(fileOf(folder, id), "utf8")).Shader?.renderpass ?? [];
}

/** In the order of their hashes, so that each sample is the same at every run, and part of every larger one. */
export function idsIn(folder: string): string[] {
  const ids = readdirSync(folder).filter((name) => name.endsWith(".json")).map((name) => basename(name, ".json"));
  return ids.map((id) => ({ id, order: digest(id) })).toSorted((a, b) => a.order.localeCompare(b.order)).map(({ id }) => id);
}

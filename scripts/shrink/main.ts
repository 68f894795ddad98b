// Makes wasm-bindgen's NAME.js and NAME_bg.wasm pack better, in place. Its argument is NAME, with its folder.

import { readFileSync, writeFileSync } from "node:fs";
import { order } from "./order.ts";
import { CODE_SECTION, CUSTOM_SECTION, IMPORT_SECTION, join, list, number, Reader, type Section, sized, split } from "./wasm.ts";

/** An import's name ends in a hash, which does not pack at all. */
const HASHED_NAME = /\b__wbg_\w+_[0-9a-f]{16}\b/g;
const [FUNCTION_IMPORT, FUNCTION_NAMES] = [0, 1];

const [scriptFile, wasmFile] = [`${process.argv[2]}.js`, `${process.argv[2]}_bg.wasm`];
const { header, sections } = split(readFileSync(wasmFile));
const section = (id: number): Section => sections.find((each) => each[0] === id)!;

const shortNames = new Map<string, string>();
const shorten = (text: string): string =>
  text.replace(HASHED_NAME, (name) => shortNames.get(name) ?? shortNames.set(name, `$${shortNames.size}`).get(name)!);

const imports = new Reader(section(IMPORT_SECTION)[1]).list((reader): Buffer => {
  const [module, name] = [reader.sized(), reader.sized().toString()];
  if (reader.number() !== FUNCTION_IMPORT) throw new Error(`${wasmFile} imports ${name}, which is not a function`);
  return join(sized(module), sized(shorten(name)), number(FUNCTION_IMPORT), number(reader.number()));
});
section(IMPORT_SECTION)[1] = list(imports);

// Moving a function changes every call of it. So they are only named in order, for wasm-opt to sort.
const bodies = new Reader(section(CODE_SECTION)[1]).list((reader) => reader.sized());
const places = [...imports.keys()];
order(bodies).forEach((index, place) => (places[imports.length + index] = imports.length + place));
const names = places.map((place, index) => join(number(index), sized(`f${String(place).padStart(6, "0")}`)));
sections.push([CUSTOM_SECTION, join(sized("name"), number(FUNCTION_NAMES), sized(list(names)))]);

writeFileSync(wasmFile, join(header, ...sections.flatMap(([id, content]) => [number(id), sized(content)])));
writeFileSync(scriptFile, shorten(readFileSync(scriptFile, "utf8")));

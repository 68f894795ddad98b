// Folders and zip files. What is in them becomes files whose names are their paths.

import { unzipSync, zipSync } from "fflate";
import { renameFile } from "./glue.js";

/** Hidden files, and what tools leave in a folder. */
const CLUTTER = /(^|\/)(\.[^/.]|__MACOSX\/|node_modules\/)/;

const MOST_UNPACKED_MIB = 512;

/** A zip file tells no types, and media are known by theirs. */
const MEDIA: [type: string, suffixes: RegExp][] = [
  ["image", /\.(png|jpe?g|gif|webp|bmp|avif)$/i],
  ["audio", /\.(mp3|ogg|wav|flac)$/i],
  ["video", /\.(mp4|webm|mov)$/i],
];

async function readEntry(entry: FileSystemEntry): Promise<File[]> {
  const path = entry.fullPath.slice(1);
  if (CLUTTER.test(path.replace(/^[^/]*/, "") + (entry.isDirectory ? "/" : ""))) return [];
  if (entry.isFile) return [renameFile(await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)), path)];

  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a folder in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return readEntries(entries);
    entries.push(...batch);
  }
}

export async function readEntries(entries: FileSystemEntry[]): Promise<File[]> {
  return (await Promise.all(entries.map(readEntry))).flat();
}

/** Its files, in a folder of its name unless they have one in common. */
async function unzip(zip: File): Promise<File[]> {
  let room = MOST_UNPACKED_MIB << 20;
  const contents = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
    filter({ name, originalSize }): boolean {
      if (name.endsWith("/") || CLUTTER.test(name)) return false;
      room -= originalSize;
      if (room < 0) throw new Error(`it holds more than ${MOST_UNPACKED_MIB} MiB`);
      return true;
    },
  });
  // Some tools of Windows write its own separator.
  const files = Object.entries(contents).map(([name, bytes]) => ({ path: name.replaceAll("\\", "/"), bytes }));
  const tops = new Set(files.map(({ path }) => /^[^/]*\//.exec(path)?.[0]));
  const folder = tops.size === 1 && !tops.has(undefined) ? "" : zip.name.replace(/\.zip$/i, "/");
  return files.map(({ path, bytes }) => {
    const type = MEDIA.find(([, suffixes]) => suffixes.test(path))?.[0];
    return new File([bytes], folder + path, type ? { type: `${type}/*` } : {});
  });
}

/** Takes what a picker or a drop gave. A zip file inside a folder stays as it is. */
export async function unpack(files: File[]): Promise<File[]> {
  async function contents(file: File): Promise<File[]> {
    const path = file.webkitRelativePath;
    if (path) return CLUTTER.test(path.replace(/^[^/]*/, "")) ? [] : [renameFile(file, path)];
    if (!/^[^/]*\.zip$/i.test(file.name)) return [file];
    return unzip(file).catch((error: Error) => Promise.reject(new Error(`${file.name} was not opened: ${error.message}`)));
  }
  return (await Promise.all(files.map(contents))).flat();
}

export function zip(paths: string[], contents: Uint8Array[]): Uint8Array {
  return zipSync(Object.fromEntries(paths.map((path, at) => [path, contents[at] ?? new Uint8Array()])));
}

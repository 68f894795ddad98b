// What the app's wasm imports: web/app/src/glue.rs declares the same functions.
// The other bundles are found beside this one, so the site works under any path and from another origin.

import type { Renderer } from "../renderer/types.ts";

export { decodeInBrowser } from "./images.ts";
export { keepOffline } from "./offline.ts";
export { onCrash, recordedPanics, recordPanic, reportCrash } from "./panics.ts";
export { openWorker, warmWorker } from "./worker.ts";

/** The address of a path beside the page. This file lies one folder below it, in that of its release. */
export function beside(name: string): string {
  const path = `../${name}`;
  return new URL(path, import.meta.url).href;
}

export async function loadEditor(): Promise<unknown> {
  // The editor imports the chunk, which would otherwise be asked for only once the editor has arrived.
  const [editor] = await Promise.all([import("./editor.js"), import("./editor-chunk.js")]);
  return editor;
}

export function createCodeView(editor: typeof import("../editor/index.ts"), ...rest: ConstructorParameters<typeof editor.CodeView>): unknown {
  return new editor.CodeView(...rest);
}

export async function openDevice(kind: string, file: File | undefined): Promise<unknown> {
  return (await import("./devices.js")).openDevice(kind, file);
}

export async function openSpeaker(sampleRate: number): Promise<unknown> {
  // Browsers let a context run only if it is made during a click, so it cannot wait for the download.
  const context = new AudioContext({ sampleRate });
  return new (await import("./speaker.js")).Speaker(context);
}

export async function openRecorder(...rest: Parameters<typeof import("./recorder.ts").openRecorder>): Promise<unknown> {
  return (await import("./recorder.js")).openRecorder(...rest);
}

export async function openRenderer(): Promise<Renderer | null> {
  return (await import("./renderer.js")).openRenderer();
}

/** Reports an element's size in CSS pixels and whether it is on screen, until the returned function is called. */
export function watchElement(element: Element, report: (width: number, height: number, visible: boolean) => void): () => void {
  let visible: boolean | undefined;
  const tell = (): void => {
    if (visible !== undefined) report(element.clientWidth, element.clientHeight, visible);
  };
  const observers = [
    new ResizeObserver(tell),
    new IntersectionObserver((entries): void => {
      visible = entries.at(-1)?.isIntersecting;
      tell();
    }),
  ];
  for (const observer of observers) observer.observe(element);
  return (): void => {
    for (const observer of observers) observer.disconnect();
  };
}

let hasAskedForStorage = false;

/** Otherwise a browser may clear the drafts to make room, as Safari does after a week without a visit. */
export function askForLastingStorage(): void {
  if (hasAskedForStorage) return;
  hasAskedForStorage = true;
  // There is no `storage` outside a secure context, or in WebKitGTK.
  (navigator.storage as StorageManager | undefined)?.persist().catch((): void => {});
}

export async function fetchFile(url: string): Promise<File> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  const blob = await response.blob();
  return new File([blob], new URL(response.url).pathname.split("/").pop() || "shader", { type: blob.type });
}

/** With those in dropped folders, under their paths. A drop can be read only while its event lasts, so this is called then. */
export async function droppedFiles({ files, items }: DataTransfer): Promise<File[]> {
  const plain = [...files];
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return plain;
  // A folder that cannot be read is reported as any such file is.
  return import("./folders.js").then(({ readEntries }) => readEntries(entries)).catch(() => plain);
}

export const folderPath = (file: File): string => file.webkitRelativePath;

export const renameFile = (file: File, name: string): File => new File([file], name, { type: file.type });

export async function unpack(files: File[]): Promise<File[]> {
  return (await import("./folders.js")).unpack(files);
}

export async function zip(paths: string[], contents: Uint8Array[]): Promise<Uint8Array> {
  return (await import("./folders.js")).zip(paths, contents);
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout((): void => URL.revokeObjectURL(href), 60_000);
}

export function downloadCanvas(name: string, canvas: HTMLCanvasElement): void {
  canvas.toBlob((blob): void => {
    if (blob) download(name, blob);
  });
}

// The entry point of renderer.js: chooses WebGPU or WebGL 2, and fetches only the wasm for that one.

import { SharedDevice } from "./device.ts";
import { CanvasPicture } from "./picture.ts";
import type { OpenRenderer, Picture, Renderer } from "./types.ts";

let opened: Promise<Renderer | null> | undefined;

export const openRenderer: OpenRenderer = (): Promise<Renderer | null> =>
  (opened ??= open().catch((error: unknown): never => {
    // A download that failed may work next time.
    opened = undefined;
    throw error;
  }));

async function open(): Promise<Renderer | null> {
  const adapter = await (navigator.gpu as GPU | undefined)?.requestAdapter().catch((): null => null);
  const webgpu = adapter ? await SharedDevice.open("webgpu") : null;
  const device = webgpu ?? (hasWebGl2() ? await SharedDevice.open("webgl2") : null);
  if (!device) return null;
  // wgpu passes on only WebGPU's description, which browsers leave empty.
  const info = webgpu && adapter?.info;
  return {
    backend: device.backend,
    adapter: info ? [info.vendor, info.architecture, info.description].filter(Boolean).join(" ") : device.adapter,
    picture: (canvas): Picture => new CanvasPicture(device, canvas),
  };
}

function hasWebGl2(): boolean {
  const context = new OffscreenCanvas(1, 1).getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

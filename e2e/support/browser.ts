import type { LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--mute-audio",
  "--use-fake-device-for-media-stream",
];

// Both draw through SwiftShader, so that results do not depend on the machine's GPU.
const GRAPHICS = {
  webgpu: [
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ],
  webgl2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-features=WebGPUService"],
};

/** `$CHROMIUM`, else `chromium` on the PATH, else the browser that Playwright installed. */
export function launchOptions(backend: keyof typeof GRAPHICS): LaunchOptions {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  return { ...(executablePath ? { executablePath } : { channel: "chromium" }), args: [...QUIET, ...GRAPHICS[backend]] };
}

// Usage: scripts/build && npx playwright test --config bench/page
// Measures the playground in dist/ and prints the figures. Nothing here fails for being slow.

import { defineConfig } from "@playwright/test";
import { launchOptions, QUIET } from "../../e2e/support/browser.ts";

const webgpu = launchOptions("webgpu");

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../target/bench-page",
  globalSetup: "../../e2e/support/setup.ts",
  workers: 1,
  timeout: 1_800_000,
  expect: { timeout: 600_000 },
  reporter: "list",
  use: {
    baseURL: process.env.TRIPTYCH_URL,
    viewport: { width: 1440, height: 860 },
    serviceWorkers: "block",
  },
  projects: [
    { name: "SwiftShader", use: { launchOptions: webgpu } },
    // SwiftShader takes both cores for some 100 ms to composite each change of the page, which no user's machine does.
    { name: "no GPU", grep: /@listing/, use: { launchOptions: { ...webgpu, args: ["--disable-gpu", ...QUIET] } } },
  ],
});

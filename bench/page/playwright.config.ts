// Usage: scripts/build && npx playwright test --config bench/page
// Measures the playground in dist/ and prints the figures. Nothing here fails for being slow.

import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../e2e/support/browser.ts";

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
    launchOptions: launchOptions("webgpu"),
  },
});

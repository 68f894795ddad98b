import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/browser.ts";

// A test runs on WebGPU. The tag @webgl2 moves it to a browser without WebGPU, and @both runs it in each.
export default defineConfig({
  testDir: "e2e",
  // These have a configuration of their own.
  testIgnore: ["browsers/**", "e2e/sites/**"],
  outputDir: "target/e2e",
  globalSetup: "./e2e/support/setup.ts",
  // Drawing is done in software, which already takes every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL: process.env.TRIPTYCH_URL,
    viewport: { width: 1200, height: 600 },
    actionTimeout: 60_000,
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "webgpu", grepInvert: /@webgl2/, use: { launchOptions: launchOptions("webgpu") } },
    { name: "webgl2", grep: /@webgl2|@both/, use: { launchOptions: launchOptions("webgl2") } },
  ],
});

import { defineConfig } from "@playwright/test";
import chromium from "../../playwright.config.ts";

// scripts/test-sites builds the sites, and then runs this.
export default defineConfig({
  ...chromium,
  testDir: ".",
  testIgnore: [],
  outputDir: "../../target/e2e-sites",
  globalSetup: undefined,
  projects: chromium.projects.slice(0, 1),
});

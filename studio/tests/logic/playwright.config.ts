// The page's logic and its WebAssembly engine, in Node: these tests need no browser.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  reporter: process.env.PLAYWRIGHT_JUNIT_OUTPUT_DIR ? [["list"], ["junit"]] : "list",
});

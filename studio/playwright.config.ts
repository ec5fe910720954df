import { defineConfig } from "@playwright/test";
import { browserOptions } from "./tests/support/browser";
import type { Options } from "./tests/fixture";

export default defineConfig<Options>({
  testDir: "tests",
  testIgnore: "logic/**",
  workers: 1,
  forbidOnly: true,
  // Generous, for busy machines without a GPU: a test that passes never waits this long.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: process.env.PLAYWRIGHT_JUNIT_OUTPUT_DIR ? [["list"], ["junit"]] : "list",
  use: {
    launchOptions: browserOptions(),
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
  },
  // The two builds are one page, and differ only in their engine and their address. So a test runs on
  // the served one, unless its tag is @exported, or @both for what depends on either of those.
  projects: [
    { name: "native", use: { build: "native" }, grepInvert: /@exported/ },
    { name: "exported", use: { build: "exported" }, grep: /@exported|@both/ },
  ],
});

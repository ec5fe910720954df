import type { LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import path from "node:path";

/** The first of these programs that is there. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
}

function findChromium(): string {
  const found = onPath("chromium", "chromium-browser", "google-chrome");
  if (!found) throw new Error("Chromium is not on the PATH; THRONG_CHROMIUM may name it.");
  return found;
}

/** The system's Chromium, kept off the network, with WebGL in software. */
export function browserOptions(): LaunchOptions {
  return {
    executablePath: process.env.THRONG_CHROMIUM ?? findChromium(),
    args: [
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
    ],
  };
}

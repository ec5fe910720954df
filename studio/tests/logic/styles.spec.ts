import { expect, test } from "@playwright/test";
import { readdir, readFile } from "node:fs/promises";

// The bundler rewrites other new CSS for the browsers that the manual names, but cannot this.
test("no style needs :has(), which Firefox 115 lacks", async () => {
  const folder = new URL("../../src/", import.meta.url);
  const sheets = (await readdir(folder, { recursive: true })).filter((name) => /\.css$/.test(name));
  expect(sheets).toContain("app/print.css");
  for (const name of sheets)
    expect(await readFile(new URL(name, folder), "utf8"), name).not.toContain(":has(");
});

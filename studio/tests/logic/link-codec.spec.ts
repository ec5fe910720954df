import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { namesFile } from "../../src/files/kinds";
import { decodeLink, encodeLink } from "../../src/files/link";
import { toToml } from "../../src/files/toml";

const gallery = [{ name: "fish-school", text: "the built-in text" }];
const samples = readFileSync(new URL("../samples/links-v1.txt", import.meta.url), "utf8").split(
  "\n",
);
const withText = (bytes: Buffer) => `#v=1&text=${deflateSync(bytes).toString("base64url")}`;

test.describe("links", () => {
  test("of version 1 stay readable", async () => {
    expect(await decodeLink(samples[0] ?? "", gallery)).toEqual({
      ...gallery[0],
      sets: [
        { path: "species.shark.count", toml: "8" },
        { path: "species.fish.school.accounted_fish", toml: '"all"' },
        { path: "species.fish.school.nearest", value: null },
        { path: "world.size", toml: "[200, 100]" },
        { path: "seed", toml: "9223372036854775807" },
      ],
    });
    expect(await decodeLink(samples[1] ?? "", gallery)).toEqual({
      name: "my reef.toml",
      text: 'title = "Récif ≈ reef"\nsteps = 40\n\n[world]\nsize = [30, 20]\n\n[species.fish]\ncount = 12\n',
      sets: [
        { path: "species.fish.speed", toml: "0.25" },
        { path: "seed", toml: "7" },
      ],
    });
  });

  test("name a built-in scenario, and only while its text is unchanged", async () => {
    const recipe = {
      name: "fish-school",
      text: "the built-in text",
      sets: [{ path: "seed", value: 3 }],
    };
    expect(await encodeLink(recipe, "3", gallery)).toBe("v=1&scenario=fish-school&seed=3");
    const changed = await encodeLink({ ...recipe, text: "another" }, "3", gallery);
    expect((await decodeLink(changed, gallery))?.text).toBe("another");
  });

  test("keep every character", async () => {
    const odd = '= a + b & "c" #d %20 ü 🐟\r\n';
    const text = Array.from({ length: 9000 }, (_, line) => `${line * line}${odd}`).join("");
    const link = await encodeLink(
      { name: odd, text, sets: [{ path: "vars.a", toml: odd }] },
      "1",
      [],
    );
    expect(link).toMatch(/^[\w=&%.-]+$/);
    expect(await decodeLink(link, [])).toEqual({
      name: odd,
      text,
      sets: [
        { path: "vars.a", toml: odd },
        { path: "seed", toml: "1" },
      ],
    });
  });

  test("that are cut short anywhere in their text are refused", async () => {
    const link = samples[1] ?? "";
    for (let end = link.indexOf("&text="); end < link.length; end++)
      await expect(decodeLink(link.slice(0, end), []), `${end}`).rejects.toThrow("cut short");
  });

  test("unpack to 1 MB at most", async () => {
    const largest = await decodeLink(withText(Buffer.alloc(1_000_000, "#")), []);
    expect(largest?.text).toHaveLength(1_000_000);
    await expect(decodeLink(withText(Buffer.alloc(50_000_000)), [])).rejects.toThrow(
      "more than 1 MB",
    );
  });

  test("from a later release, or to an unknown scenario, say so", async () => {
    await expect(decodeLink("#v=2&scenario=fish-school", gallery)).rejects.toThrow("format 2");
    await expect(decodeLink("#v=1&scenario=eels", gallery)).rejects.toThrow('"eels"');
    expect(await decodeLink("#top", gallery)).toBeNull();
  });

  test("write values as TOML", () => {
    expect(toToml({ bold: 1e20, "a b": [true, 'x"\n'], gone: null })).toBe(
      '{ bold = 1e+20, "a b" = [true, "x\\"\\n"] }',
    );
  });
});

test.describe("dropped files", () => {
  test("count as named only where a scenario has their whole name", () => {
    const names = (text: string) => namesFile({ name: "", text, sets: [] }, "a (1).png");
    expect(['map = "a (1).png"', "map = '..\\maps\\a (1).png'"].map(names)).toEqual([true, true]);
    for (const text of ['map = "sea (1).png"', '# map = "a (1).png"', 'map = "builtin:a (1).png"'])
      expect(names(text), text).toBe(false);
  });
});

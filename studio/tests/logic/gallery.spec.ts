import { expect, test } from "@playwright/test";
import { assignedToml } from "../../src/files/toml";
import { phrasesOf } from "../../src/gallery/phrases";
import { shelved } from "../../src/gallery/shelves";
import { builtIns, throng } from "../support/program";

test("suggestions are read from the text", () => {
  const read = (about: string) =>
    phrasesOf(about).flatMap((phrase) => (typeof phrase === "string" ? [] : phrase));
  expect(read(`Try --set '*.kill=1.6': or (--set a.with=["b"]), then add --seed 10.`)).toEqual([
    { label: "kill = 1.6", sets: [{ path: "*.kill", toml: "1.6" }], adds: false },
    { label: 'a with = ["b"]', sets: [{ path: "a.with", toml: '["b"]' }], adds: false },
    {
      label: "seed = 10",
      sets: [
        { path: "a.with", toml: '["b"]' },
        { path: "seed", toml: "10" },
      ],
      adds: true,
    },
  ]);
  expect(read("See `throng render city --layer blue.goal --out a.png`.")).toMatchObject([
    { layer: "blue.goal" },
  ]);
  expect(phrasesOf("Use --set count=N.").every((part) => typeof part === "string")).toBe(true);
});

test("the engine takes every suggestion of the built-ins", async () => {
  const tried = [];
  for (const name of await builtIns()) {
    const about = /^about = """(.*?)"""/ms.exec(await throng(["show", name]))?.[1] ?? "";
    for (const phrase of phrasesOf(about.replace(/\\\n\s*/g, ""))) {
      if (typeof phrase === "string") continue;
      const sets = phrase.sets.flatMap((set) => [
        "--set",
        `${set.path}=${assignedToml(set) ?? ""}`,
      ]);
      tried.push(await throng(["check", name, ...sets]));
    }
  }
  expect(tried.length).toBeGreaterThan(30);
});

test("a built-in plots the metrics that it says to watch", async () => {
  const watched = [];
  for (const name of await builtIns()) {
    const text = (await throng(["show", name])).replace(/\\\n\s*/g, "");
    const sentence = /^about = """[^"]*?Watch (.*?)[.:](\s|")/ms.exec(text)?.[1] ?? "";
    for (const [metric] of sentence.matchAll(/\b\w+\.\w+/g)) {
      expect(/^plots = \[.*?\]/ms.exec(text)?.[0], name).toContain(`"${metric}"`);
      watched.push(metric);
    }
  }
  expect(watched).toContain("fish.mill");
});

test("a scenario that no shelf names still shows", () => {
  const entry = { name: "bees", title: "Bees", about: "", model: "agents", text: "" };
  expect(shelved([entry])).toMatchObject([{ title: "More", entries: [entry] }]);
});

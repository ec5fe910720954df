import { expect, test } from "@playwright/test";
import type { ScriptNames } from "../../src/engine/protocol";
import { offersAt } from "../../src/script/offers";
import { scriptSpans } from "../../src/script/spans";

const names: ScriptNames = {
  paths: ["species.*.script", "rules.*.script", "patches.*.update", "events.*.when", "metrics.*"],
  functions: ["neighbors"],
  ofSelf: ["steer"],
  ofOthers: ["distance"],
  ofPatches: ["take"],
  variables: ["gain"],
  patches: ["grass"],
  groups: ["red-team"],
  owners: [
    { table: "species.a", state: ["age"], ownParameters: ["flee.weight"], parameters: [] },
    { table: "rules.r", state: ["wear"], ownParameters: [], parameters: ["rate"] },
  ],
};

test("scripts are found in every way of writing TOML, and in text that is cut short", () => {
  const text = String.raw`about = """
script = "no"
"""
# script = "no"
metrics.n = "count(a for a in agents(\"a\"))" # yes
events = { e = { set = { script = "no" }, list = [[1], "no"], when = 'n < 3' } }
studio.plots = [
  "no",
]
[species."big fish"]
color = "#fff"
script = '''
x = 'a''''
[patches]
grass.update = "open
[rules.r]
script = """
pass`;
  const found = scriptSpans(text, names.paths).map(({ path, from, to }) => [
    path,
    text.slice(from, to),
  ]);
  expect(found).toEqual([
    ["metrics.n", String.raw`count(a for a in agents(\"a\"))`],
    ["events.e.when", "n < 3"],
    ["species.big fish.script", "\nx = 'a'"],
    ["patches.grass.update", "open"],
    ["rules.r.script", "\npass"],
  ]);
});

test("the names on offer suit the place", () => {
  const offered = (script: string, path = "species.a.script") =>
    offersAt({ path, script, offset: script.length }, names, ["a.alive", "grass.mean"])
      ?.options.map(({ label }) => label)
      .sort();
  expect(offered("self.")).toEqual(["age", "flee", "steer"]);
  expect(offered("self.flee.w")).toEqual(["weight"]);
  expect(offered("kid = self.spawn()\nkid.")).toContain("flee");
  expect(offered("y = nearest(s).d")).toEqual(["age", "distance", "wear"]);
  expect(offered("o.offset.")).toEqual(["x", "y", "z"]);
  expect(offered("grass.")).toEqual(["take"]);
  expect(offered("grass.", "metrics.n")).toEqual(["mean"]);
  expect(offered("a.al", "events.e.when")).toEqual(["alive"]);
  expect(offered('neighbors("red-')).toEqual(["red-team"]);
  expect(offered('near = neighbors("a#", w')).toEqual(
    expect.arrayContaining(["within=", "near", "gain", "grass", "neighbors", "self"]),
  );
  expect(offered("r")).not.toContain("rate");
  expect(offered("r", "rules.r.script")).toContain("rate");
  expect(offered("x = 1.")).toBeUndefined();
  expect(offered("pass  # self.")).toBeUndefined();
});

import { expect, test } from "@playwright/test";
import { inPageWords } from "../../src/ui/wording";
import { throng } from "../support/program";

test("long numbers are shortened, and none is made to look allowed", () => {
  expect(inPageWords("[333.3333333333333, -0.30000000000000004], not 1.2345678901e-12.")).toBe(
    "[333.3333, -0.3], not 1.234568e-12.",
  );
  expect(inPageWords("from 0 to 1, not 1.0000000000000002")).toBe("from 0 to 1, not just over 1");
  expect(inPageWords("not 2.9999999999999996")).toBe("not just under 3");
  const others = "seed 9007199254740993, 0.12345678, run_1.2345678901, 1.2345678901.csv";
  expect(inPageWords(others)).toBe(others);
});

test("an unknown key is sent to the page's own list", async () => {
  const refusal = await throng(["check", "rout", "--set", "qqqq=1"]).catch(String);
  expect(inPageWords(refusal)).toContain("unknown key; All parameters");
});

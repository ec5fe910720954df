// Builds the page as one self-contained file: node scripts/build.js [OUT.html] [--debug]
import { build } from "esbuild";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const root = fileURLToPath(new URL("..", import.meta.url));
const { values, positionals } = parseArgs({
  options: { debug: { type: "boolean", default: false } },
  allowPositionals: true,
});
const out = path.resolve(positionals[0] ?? path.join(root, "dist/studio.html"));

/**
 * `import text from "./worker?source"` gives that module, bundled by itself, as a string.
 * @type {import("esbuild").Plugin}
 */
const sourceImports = {
  name: "source",
  setup(bundler) {
    bundler.onResolve({ filter: /\?source$/ }, (request) => inNamespace("source", request));
    bundler.onLoad({ filter: /./, namespace: "source" }, async (module) => ({
      contents: (await bundle(module.path)).script,
      loader: "text",
    }));
  },
};

/**
 * `import pictures from "./pictures?folder"` gives the folder's WebP files as data URLs, by name.
 * @type {import("esbuild").Plugin}
 */
const folderImports = {
  name: "folder",
  setup(bundler) {
    bundler.onResolve({ filter: /\?folder$/ }, (request) => inNamespace("folder", request));
    bundler.onLoad({ filter: /./, namespace: "folder" }, async (module) => {
      const resolveDir = path.join(root, module.path);
      const entries = (await readdir(resolveDir))
        .filter((name) => name.endsWith(".webp"))
        .sort()
        .map((name) => `${JSON.stringify(name)}: require(${JSON.stringify(`./${name}`)})`);
      return { contents: `export default {${entries.join()}};`, resolveDir };
    });
  },
};

/**
 * @param {string} namespace
 * @param {import("esbuild").OnResolveArgs} request
 */
function inNamespace(namespace, request) {
  const file = path.join(request.resolveDir, request.path.replace(/\?\w+$/, ""));
  return { path: path.relative(root, file), namespace };
}

const engineNotice = `throng is under the MIT license. Its WebAssembly engine also holds
Highway (Google LLC; Apache License 2.0), {fmt} (Victor Zverovich; MIT), toml++ (Mark Gillard; MIT),
date (Howard Hinnant; MIT),
JSON for Modern C++ (Niels Lohmann; MIT), fast_float (its authors; MIT), and Emscripten's runtime
(its authors; MIT) with musl (Rich Felker and others; MIT) and libc++ (Apache License 2.0 with LLVM
Exceptions).`;

/**
 * The licenses of the packages that went into the page, which ask to travel with it.
 * @param {string[]} inputs
 */
async function licenses(inputs) {
  const packages = inputs.flatMap(
    (file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  /** @type {Map<string, string[]>} */
  const namesByText = new Map();
  for (const folder of [...new Set(packages)].sort()) {
    const files = await readdir(path.resolve(root, folder));
    const license = files.find((file) => /^licen[sc]e/i.test(file)) ?? "LICENSE";
    const text = await readFile(path.resolve(root, folder, license), "utf8");
    const name = folder.replace(/.*node_modules\//, "");
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  const notices = [...namesByText].map(([text, names]) => `${names.join(", ")}\n\n${text}`);
  return `<!--\n${[engineNotice, ...notices].join("\n\n").replaceAll(/--+/g, "-")}\n-->`;
}

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`./${entry}`],
    bundle: true,
    minify: !values.debug,
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    loader: { ".webp": "dataurl", ".woff2": "dataurl", ".glsl": "text" },
    plugins: [sourceImports, folderImports],
    metafile: true,
    outdir: "dist",
    write: false,
  });
  /** @param {string} ending */
  const text = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  return { script: text(".js"), styles: text(".css"), inputs: Object.keys(metafile.inputs) };
}

const { script, styles, inputs } = await bundle("src/main.tsx");
const notices = await licenses(inputs);
// esbuild escapes "</script". After "<!--", though, a parser may also overlook the real end tag.
const inlineScript = script.replaceAll("<!--", "\\x3C!--");
const page = (await readFile(path.join(root, "index.html"), "utf8"))
  .replace("<!-- styles -->", () => `<style>${styles}</style>`)
  .replace("<!-- script -->", () => `<script>${inlineScript}</script>\n${notices}`);

await mkdir(path.dirname(out), { recursive: true });
await writeFile(`${out}.part`, page);
await rename(`${out}.part`, out);

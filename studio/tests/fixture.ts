// Runs a test on either build: the page that `throng studio` serves, or the file that it exports.
// A test fails on any error in the console, and on any request to elsewhere.
import { test as base, expect, type Page } from "@playwright/test";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { serve, type Server, throng } from "./support/program";

export interface Options {
  build: "native" | "exported";
}

export class Studio {
  private readonly servers: Server[] = [];
  private readonly addresses: string[] = [];
  private readonly expected: RegExp[] = [];
  private readonly problems: string[] = [];

  constructor(
    readonly build: Options["build"],
    /** The test's own, and the working folder of every command. */
    readonly folder: string,
    private readonly page: Page,
  ) {
    const context = page.context();
    context.on("console", (message) => {
      if (message.type() === "error") this.problems.push(message.text());
    });
    context.on("weberror", (event) => this.problems.push(String(event.error().stack)));
    context.on("request", (request) => this.checkRequest(request.url()));
    page.on("websocket", (socket) => this.checkRequest(socket.url()));
  }

  /** Shows the page of `throng studio ARGS`: open("fish-school", "--set", "fish.count=20"). */
  async open(...args: string[]): Promise<string> {
    const address = await this.start(...args);
    await this.page.goto(address);
    return address;
  }

  /** The same for a scenario's text, which is written to test.toml. */
  async openText(scenario: string, ...args: string[]): Promise<string> {
    return this.open(await this.write("test.toml", scenario), ...args);
  }

  /** Only makes that page, and returns its address. */
  async start(...args: string[]): Promise<string> {
    let address;
    if (this.build === "native") {
      const server = await serve(args, this.folder);
      this.servers.push(server);
      address = server.address;
    } else {
      const file = path.join(this.folder, `studio-${this.addresses.length}.html`);
      await this.throng("studio", ...args, "--export", file);
      address = pathToFileURL(file).href;
    }
    this.addresses.push(address);
    return address;
  }

  /** The address of the page of `throng dis --studio ARGS`. */
  async startDis(...args: string[]): Promise<string> {
    const server = await serve(["--studio", ...args], this.folder, "dis");
    this.servers.push(server);
    this.addresses.push(server.address);
    return server.address;
  }

  /** Returns the file's full path. */
  async write(name: string, content: string | Uint8Array): Promise<string> {
    const file = path.join(this.folder, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content);
    return file;
  }

  /** The output of a command that must succeed: throng("run", "test.toml", "--json"). */
  throng(...args: string[]): Promise<string> {
    return throng(args, this.folder);
  }

  /** For a test that causes an error in the console on purpose. */
  expectError(pattern: RegExp): void {
    this.expected.push(pattern);
  }

  /** As by Ctrl-C. */
  async stopServers(): Promise<void> {
    await Promise.all(this.servers.splice(0).map((server) => server.stop()));
  }

  unexpectedProblems(): string[] {
    return this.problems.filter((text) => !this.expected.some((pattern) => pattern.test(text)));
  }

  private checkRequest(address: string): void {
    const url = new URL(address);
    const isOwn = (own: URL) =>
      own.host === url.host && (own.pathname === url.pathname || url.protocol === "ws:");
    if (["data:", "blob:"].includes(url.protocol)) return;
    if (!this.addresses.some((own) => isOwn(new URL(own))))
      this.problems.push(`a request to ${address}`);
  }
}

export const test = base.extend<Options & { studio: Studio }>({
  build: ["native", { option: true }],
  studio: async ({ build, page }, use, info) => {
    await mkdir(info.outputDir, { recursive: true });
    const studio = new Studio(build, info.outputDir, page);
    await use(studio);
    // Taken first, since a page that loses its server may complain.
    const problems = studio.unexpectedProblems();
    await studio.stopServers();
    expect(problems).toEqual([]);
  },
});

export { expect };

// Running the real binary in a scratch folder, and opening its pages in Chromium.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The repository, against which a relative `POPCADE_BIN` is resolved. */
export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BINARY = resolve(ROOT, process.env.POPCADE_BIN ?? "target/debug/popcade");

/** Text that would run, load or break something if a page took it for markup. */
export const HOSTILE = `</script></title><img src=x onerror="document.title='run'"><!--&amp;`;

export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  assert(executablePath, "install chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Sandbox {
  #folder = mkdtempSync(join(tmpdir(), "popcade-pages-"));
  /** @type {Promise<Browser> | undefined} */
  #browser;

  /**
   * What `popcade` prints.
   * @param {string} words Arguments, split at spaces.
   * @param {{more?: string[], input?: string, status?: number}} options
   */
  popcade(words, { more = [], input, status = 0 } = {}) {
    const options = { cwd: this.#folder, input, maxBuffer: 1 << 28 };
    const result = spawnSync(BINARY, [...words.split(" "), ...more], options);
    assert.ifError(result.error);
    assert.equal(result.status, status, `popcade ${words}\n${result.stderr}`);
    return result.stdout.toString();
  }

  /**
   * The JSON Lines that `popcade` prints.
   * @param {Parameters<Sandbox["popcade"]>} command
   * @returns {any[]}
   */
  json(...command) {
    const lines = this.popcade(...command).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /**
   * Writes a replay from lines like those of `dump --json`.
   * @param {string} name
   * @param {object[]} lines
   */
  pack(name, lines) {
    const input = lines.map((line) => JSON.stringify(line)).join("\n");
    this.popcade(`pack - -o ${name}`, { input });
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.#folder, name));
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} content
   */
  write(name, content) {
    writeFileSync(join(this.#folder, name), content);
  }

  /**
   * Opens a page for `use`, and fails if it meets an error or asks for anything but itself.
   * @param {string} address A file's name, and perhaps a fragment.
   * @param {(page: Page) => Promise<void>} use
   * @param {BrowserContextOptions} options
   */
  async visit(address, use, options = {}) {
    const [name, fragment] = address.split("#");
    const url = pathToFileURL(join(this.#folder, name)).href;
    const browser = await (this.#browser ??= launchChromium());
    const page = await browser.newPage({ reducedMotion: "reduce", offline: true, ...options });
    /** @type {string[]} */
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(String(error.stack)));
    page.on("console", (line) => line.type() === "error" && complaints.push(line.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(url) || complaints.push(request.url()),
    );
    try {
      await page.goto(fragment ? `${url}#${fragment}` : url);
      await use(page);
    } finally {
      await page.close();
      assert.deepEqual(complaints, []);
    }
  }

  async close() {
    await (await this.#browser)?.close();
    rmSync(this.#folder, { recursive: true });
  }
}

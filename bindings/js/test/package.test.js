// The package as a user has it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { init, verify } from "popcade";
import { PACKAGE } from "./common.js";

const project = mkdtempSync(join(tmpdir(), "popcade-js-"));
const installed = join(project, "node_modules/popcade");
const inPackage = (path) => fileURLToPath(new URL(path, PACKAGE));

function run(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

before(() => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const tarball = run("npm", "pack", "--silent", inPackage("../../target/dist/js")).trim();
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
});
after(() => rmSync(project, { recursive: true }));

test("the README's examples print what they say, and are sound TypeScript", () => {
  const readme = readFileSync(join(installed, "README.md"), "utf8");
  const examples = Array.from(readme.matchAll(/```js\n(.*?)```/gs), ([, code]) => code);
  assert.equal(examples.length, 3);
  for (const [index, code] of examples.entries()) {
    writeFileSync(join(project, `readme${index}.js`), code);
    writeFileSync(join(project, `readme${index}.ts`), code);
    const said = Array.from(code.matchAll(/console\.log.*; \/\/ (.*\n)/g), ([, line]) => line);
    assert.equal(run("node", `readme${index}.js`), said.join(""));
  }
  const options = "--noEmit --strict --target es2022 --module nodenext --skipDefaultLibCheck";
  const sources = examples.map((_, index) => `readme${index}.ts`);
  run(inPackage("node_modules/.bin/tsc"), ...options.split(" "), ...sources);
});

test("the download for playing and recording any one game is at most 350 KB gzipped", (context) => {
  const gzipped = (path) => gzipSync(readFileSync(join(installed, path)), { level: 9 }).length;
  const withImports = (path) => {
    const imports = readFileSync(join(installed, path), "utf8").matchAll(/ from ["'](\..*)["']/g);
    return [path, ...[...imports].flatMap(([, other]) => withImports(join(path, "..", other)))];
  };
  // A game is measured as `load()` fetches it, which is more than by its own entry point.
  const sizeOf = (module) => {
    const scripts = module === "full" ? ["index"] : ["play", module];
    const paths = new Set(scripts.flatMap((name) => withImports(join("lib", `${name}.js`))));
    return [...paths, `wasm/${module}_bg.wasm`].reduce((sum, path) => sum + gzipped(path), 0);
  };
  const games = ["match3", "puyo", "versus", "maid"];
  for (const module of [...games, "play", "full"]) {
    context.diagnostic(`${module}: ${sizeOf(module)} bytes`);
  }
  for (const game of games) assert(sizeOf(game) <= 350_000, `${game} is ${sizeOf(game)} bytes`);
});

describe("in Chromium", () => {
  const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(({ url }, response) => {
    const path = join(project, new URL(url, "http://localhost").pathname);
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(readFileSync(path));
  });
  const complaints = [];
  const modules = new Set();
  let browser, page;

  before(async () => {
    await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
    const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
    const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    page = await browser.newPage({ reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("console", (line) => line.type() === "error" && complaints.push(line.text()));
    page.on("request", (request) => modules.add(/\w+\.wasm$/.exec(request.url())?.[0]));
    const { port } = server.address();
    await page.goto(`http://127.0.0.1:${port}/node_modules/popcade/example/index.html`);
  });
  after(async () => {
    await browser?.close();
    server.close();
    assert.deepEqual(complaints, []);
  });

  const figure = async (name) => {
    await page.waitForSelector("body:not([aria-busy])");
    return Number(await page.locator(`#status div:has-text("${name}") b`).textContent());
  };
  const hinted = async () => {
    await page.click("#hint");
    const labels = await page.$$eval(".lit", (cells) => cells.map((cell) => cell.ariaLabel));
    return labels.map((label) => page.getByLabel(label));
  };

  test("the example is played by clicks and drags, and its replay verifies", async () => {
    assert.equal(await figure("moves"), 20);
    assert.deepEqual([...modules].filter(Boolean), ["match3_bg.wasm"]);
    await page.getByLabel("1,1").click();
    await page.getByLabel("6,6").click();
    assert.notEqual(await page.textContent("#message"), "");

    for (const cell of await hinted()) await cell.click();
    const score = await figure("score");
    assert.deepEqual([await figure("moves"), score > 0], [19, true]);
    const [from, to] = await hinted();
    await from.dragTo(to);
    assert((await figure("score")) > score);

    await page.reload();
    await figure("score");
    await page.click("#undo");
    assert.deepEqual([await figure("moves"), await figure("score")], [19, score]);

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#replay")]);
    await init();
    const level = readFileSync(join(installed, "example/level.toml"), "utf8");
    const report = verify(readFileSync(await download.path()), { level, score });
    assert.deepEqual([report.verdict, report.moves], ["sound", 1]);
  });

  test("both entry points work in a worker", async () => {
    const script = `
      import { init, Level, Playthrough } from "./node_modules/popcade/lib/play.js";
      import * as tools from "./node_modules/popcade/lib/index.js";
      await Promise.all([init(), tools.init()]);
      const game = new Playthrough(Level.parse("puyo"), 7);
      const { played } = game.play("3N");
      const { games } = await tools.playtest("maid", { games: 20 });
      postMessage([played.side, tools.verify(game.replay()).verdict, games]);`;
    writeFileSync(join(project, "worker.js"), script);
    const answer = await page.evaluate(() => {
      const worker = new Worker("/worker.js", { type: "module" });
      return new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(message);
      });
    });
    assert.deepEqual(answer, ["up", "sound", 20]);
  });
});

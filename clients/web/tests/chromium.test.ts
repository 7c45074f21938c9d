import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { assertDrove, assertKicked, assertSameAsGo } from "./expected.js";
import { startPrivateServer } from "./private-server.js";
import type { scenarios } from "./scenarios/page.js";
import { address, enterCommand, environment, groundObj } from "./server.js";
import { serveSite } from "./site.js";

declare global {
  function typeInConsole(line: string): Promise<void>;
}

const site = await serveSite();
const browser = await chromium.launch({ executablePath: environment("CHROMIUM"), args: ["--enable-unsafe-swiftshader"] });

const page = await browser.newPage();
await page.exposeFunction("typeInConsole", enterCommand);
await page.goto(`${site}/blank.html`);
const inPage = await page.evaluateHandle(
  async (path) => ((await import(path)) as { scenarios: typeof scenarios }).scenarios,
  "/built/scenarios/page.js",
);

const schemes = [
  ["webtransport", "https"],
  ["websocket", "ws"],
] as const;

for (const [transport, scheme] of schemes) {
  const url = `${scheme}://${address}`;

  await test(`Chromium drives by ${transport}`, async () => {
    assertDrove(await inPage.evaluate((s, given) => s.drive(s.motorpool, given.url, given.groundObj), { url, groundObj }), transport);
  });

  await test(`Chromium learns by ${transport} why it was dropped`, async () => {
    assertKicked(await inPage.evaluate((s, url) => s.beKicked(s.motorpool, url, typeInConsole), url));
  });

  await test(`Chromium needs a token by ${transport}, and learns of the shutdown`, async (t) => {
    const server = await startPrivateServer(t);
    const join = (token: string) =>
      inPage.evaluateHandle((s, { url, ...options }) => s.motorpool.connect(url, options), { url: `${scheme}://${server.address}`, token });
    await assert.rejects(join("wrong"), /ConnectionError: unauthorized/);
    const client = await join(server.token);
    server.stop();
    assert.equal(await client.evaluate(async ({ closed }) => (await closed).code), "shutdown");
  });
}

await test("Chromium refuses a certificate with another hash", async () => {
  const joining = inPage.evaluate((s, url) => s.motorpool.connect(url, { certificateHash: new Uint8Array(32) }), `https://${address}`);
  await assert.rejects(joining, /ConnectionError: unreachable/);
});

await test("Chromium draws the recorded session as Go does", async () => {
  assertSameAsGo(await inPage.evaluate((s) => s.replay.compare()));
});

interface Allocations {
  selfSize: number;
  callFrame: { functionName: string };
  children: Allocations[];
}

function listAllocations(node: Allocations): Allocations[] {
  return [node, ...node.children.flatMap(listAllocations)].filter(({ selfSize }) => selfSize > 0);
}

await test("a steady frame allocates nothing for its vehicles", async (t) => {
  const milliseconds = await inPage.evaluate((s) => s.replay.time(10)); // which also lets the engine optimize
  t.diagnostic(`a frame takes ${Math.round(milliseconds * 1000)} µs, and Go's ${Math.round(Number(environment("MOTORPOOL_GO_FRAME_NS")) / 1000)} µs`);

  const profiler = await page.context().newCDPSession(page);
  await inPage.evaluate((s) => {
    s.replay.warmUp();
  });
  await profiler.send("HeapProfiler.startSampling", {
    samplingInterval: 16,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  const frames = await inPage.evaluate((s) => s.replay.playSteadyFrames());
  const { profile } = await profiler.send("HeapProfiler.stopSampling");

  const allocations = listAllocations(profile.head);
  const bytes = allocations.reduce((sum, { selfSize }) => sum + selfSize, 0) / frames;
  t.diagnostic(`a frame allocates ${Math.round(bytes)} bytes`);
  const oneNumberForEachVehicle = 100 * 12;
  assert.ok(bytes < oneNumberForEachVehicle / 4, allocations.map((node) => `${node.callFrame.functionName} ${node.selfSize}`).join("\n"));
});

await test("the three.js example drives", async () => {
  const tab = await browser.newPage({ viewport: { width: 480, height: 300 } });
  const errors: string[] = [];
  tab.on("pageerror", (error) => errors.push(error.message));
  tab.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  await tab.goto(`${site}/example/dist/index.html?server=https://${address}`);
  await tab.getByText("km/h").waitFor();
  await tab.keyboard.down("KeyW");
  await tab.getByText(/^([3-9]\d|\d{3}) km\/h by webtransport$/).waitFor({ timeout: 60_000 });
  assert.deepEqual(errors, []);
});

await browser.close();

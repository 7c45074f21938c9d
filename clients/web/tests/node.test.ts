import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { load } from "motorpool";
import { assertDrove, assertKicked, assertSameAsGo } from "./expected.js";
import { startPrivateServer } from "./private-server.js";
import { beKicked, drive, driveOnWrongGround } from "./scenarios/drive.js";
import { Replay } from "./scenarios/session.js";
import { address, enterCommand, groundObj, session } from "./server.js";

const motorpool = await load();
const url = `ws://${address}`;

await test("Node.js drives", async () => {
  assertDrove(await drive(motorpool, url, groundObj), "websocket");
});

await test("the manual's program drives, and then lets Node.js end", () => {
  assert.equal(execFileSync(process.execPath, ["drive.mjs", url], { encoding: "utf8", timeout: 60_000 }), "drove 5 m\n");
});

await test("Node.js is told that its terrain is not the server's", async () => {
  await assert.doesNotReject(driveOnWrongGround(motorpool, url));
});

await test("Node.js learns why it was dropped", async () => {
  assertKicked(await beKicked(motorpool, url, enterCommand));
});

await test("a server with no news is asked for some, and one that has gone silent is given up", async (t) => {
  const server = await startPrivateServer(t);
  t.mock.timers.enable({ apis: ["setInterval"] });
  const client = await motorpool.connect(`ws://${server.address}`, { token: server.token });
  await setTimeout(200); // for the rest of the welcome
  const receive = t.mock.method(client, "receive");
  for (let round = 0; round < 4; round++) {
    receive.mock.resetCalls();
    t.mock.timers.tick(5000);
    while (receive.mock.callCount() === 0) assert.equal(await Promise.race([client.closed, setTimeout(5)]), undefined);
  }
  t.mock.timers.tick(15_000); // in which no answer can arrive
  assert.equal((await client.closed).message, "timeout: the server has gone silent");
  client.close();
});

await test("Node.js draws the recorded session as Go does", () => {
  assertSameAsGo(new Replay(motorpool, session).compare());
});

await test("the wasm stays under 1.8 MB gzipped", (t) => {
  const wasm = readFileSync(new URL(import.meta.resolve("motorpool/motorpool.wasm")));
  const gzipped = gzipSync(wasm, { level: 9 });
  t.diagnostic(`the wasm has ${wasm.length} bytes, and ${gzipped.length} gzipped`);
  assert.ok(gzipped.length < 1.8e6);
});

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "motorpool";
import { assertDrove, assertKicked, assertSameAsGo } from "./expected.js";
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

await test("Node.js draws the recorded session as Go does", () => {
  assertSameAsGo(new Replay(motorpool, session).compare());
});

await test("the wasm stays under 2 MB gzipped", (t) => {
  const wasm = readFileSync(new URL(import.meta.resolve("motorpool/motorpool.wasm")));
  const gzipped = gzipSync(wasm, { level: 9 });
  t.diagnostic(`the wasm has ${wasm.length} bytes, and ${gzipped.length} gzipped`);
  assert.ok(gzipped.length < 2e6);
});

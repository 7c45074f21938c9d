import assert from "node:assert/strict";
import type { Transport } from "motorpool";
import type { beKicked, drive } from "./scenarios/drive.js";
import type { Replay } from "./scenarios/session.js";

export function assertDrove(seen: Awaited<ReturnType<typeof drive>>, transport: Transport): void {
  assert.deepEqual(seen, { transport, predicted: true, wheels: 4, terrainMismatch: false, end: "closed" });
}

export function assertKicked(seen: Awaited<ReturnType<typeof beKicked>>): void {
  assert.deepEqual(seen, { code: "kicked", inFrames: ["kicked"] });
}

export function assertSameAsGo({ mostVehicles, ...seen }: ReturnType<Replay["compare"]>): void {
  assert.deepEqual(seen, { frames: 600, differing: 0, predicted: true });
  assert.ok(mostVehicles >= 100, `only ${mostVehicles} vehicles moved`);
}

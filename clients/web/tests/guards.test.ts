import assert from "node:assert/strict";
import { test } from "node:test";
import { load, newCast, newControls, newSurface, type Channel, type ClientOptions, type PlayerId, type Status, type TerrainHandle, type VehicleId } from "motorpool";
import { parseSession } from "./scenarios/session.js";
import { session } from "./server.js";

const motorpool = await load();

/** Returns a client that is two seconds into the recorded session. */
function clientInTraffic() {
  const client = motorpool.createClient({ manualClock: true });
  for (const { now, packets } of parseSession(session).slice(0, 120)) {
    client.setTime(now);
    for (const packet of packets) client.receive(packet);
    client.tick();
  }
  return client;
}

await test("a wrong call throws its code, and the client goes on", async (t) => {
  const client = clientInTraffic();
  const closed = motorpool.createClient();
  closed.close();
  const freed = motorpool.newPlane(0, newSurface());
  motorpool.freeTerrain(freed);
  const calls: [name: string, code: Status, call: () => unknown][] = [
    ["a closed client", "stale_handle", () => closed.tick()],
    ["closing twice", "stale_handle", () => closed.close()],
    ["a freed terrain", "stale_handle", () => client.setTerrain(freed)],
    ["a handle that was never issued", "stale_handle", () => motorpool.newUnion([123_456 as TerrainHandle])],
    ["a null packet", "null_pointer", () => client.receive(null as unknown as Uint8Array)],
    ["an ArrayBuffer for a packet", "invalid", () => client.receive(new ArrayBuffer(8) as unknown as Uint8Array)],
    ["a cut packet", "malformed", () => client.receive(new Uint8Array([0xff]))],
    ["a seat that would wrap around", "out_of_range", () => client.enter(1 as VehicleId, 256)],
    ["a fractional id", "out_of_range", () => client.findVehicle(1.5 as VehicleId)],
    ["an unknown channel", "unknown_name", () => client.send("fast" as Channel, new Uint8Array(1))],
    ["a height that is not a number", "not_finite", () => motorpool.newPlane(NaN, newSurface())],
    ["a list that memory cannot hold", "too_large", () => motorpool.newMesh({ length: 2 ** 30 }, [], [], [])],
    ["a number for a player", "out_of_range", () => client.findPlayer(1 as unknown as PlayerId)],
    ["a player that would wrap around", "out_of_range", () => client.findPlayer(-1n as PlayerId)],
    ["a misspelt setting", "unknown_name", () => motorpool.createClient({ mindelay: 1e8 } as ClientOptions)],
    ["a delay in milliseconds", "out_of_range", () => motorpool.createClient({ minDelay: 100 })],
    ["a stand-in that is not JSON", "invalid", () => motorpool.createClient({ standIn: "{" })],
  ];
  for (const [name, code, call] of calls) {
    await t.test(name, () => {
      assert.throws(call, { name: "MotorpoolError", code });
      assert.ok(client.tick().vehicles.length >= 100);
    });
  }
});

await test("refused controls are named in the frame, which goes on", () => {
  const controls = newControls();
  controls.steering.vehicle = 999_999 as VehicleId;
  const frame = clientInTraffic().tick(controls);
  assert.equal(frame.refusal, "unknown_vehicle");
  assert.ok(frame.vehicles.length >= 100);
  assert.throws(() => frame.vehicles.get(frame.vehicles.length), RangeError);
});

await test("a frame's lists show in its JSON", () => {
  const { vehicles } = clientInTraffic().tick();
  assert.equal((JSON.parse(JSON.stringify(vehicles)) as unknown[]).length, vehicles.length);
});

await test("a result that is larger than the buffer arrives whole", () => {
  const client = clientInTraffic();
  const replays = 20;
  for (let i = 0; i < replays; i++) client.replay();
  const created = client.tick().events.filter(({ kind }) => kind === "vehicle_created");
  assert.equal(created.length, replays * client.listVehicles().vehicles.length);
});

await test("an argument that makes the module's memory grow arrives whole", () => {
  const side = 2048;
  const heights = Float32Array.from({ length: side * side }, (_, i) => i % side);
  const slope = motorpool.newHeightfield({ x: 0, z: 0, cellSize: 1, columns: side, rows: side }, heights, [], []);
  const cast = { ...newCast(), origin: { x: 2000, y: 2010, z: 2040 }, direction: { x: 0, y: -1, z: 0 }, reach: 20 };
  assert.equal(Math.round(motorpool.castAtTerrain(slope, "y_up", cast).distance), 10);
});

await test("a sweep stops a shot", () => {
  const client = clientInTraffic();
  client.setSweep((cast, hit) => {
    Object.assign(hit, { found: true, distance: 2, normal: { x: 0, y: -1, z: 0 }, point: { ...cast.origin, y: cast.origin.y + 2 } });
  });
  const shot = client.shoot({ origin: { x: 0, y: 20, z: 0 }, direction: { x: 0, y: 1, z: 0 }, reach: 50 }, "rifle");
  assert.deepEqual([shot.terrain, shot.distance], [true, 2]);
});

await test("a call from inside a sweep is busy, and the next frame throws what the sweep threw", () => {
  const client = clientInTraffic();
  client.setSweep(() => client.tick());
  assert.equal(client.shoot({ origin: { x: 0, y: 20, z: 0 }, direction: { x: 0, y: 1, z: 0 }, reach: 50 }, "rifle").found, false);
  assert.throws(() => client.tick(), { code: "busy" });
  assert.ok(client.tick().vehicles.length >= 100);
});

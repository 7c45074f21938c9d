// A Colyseus room's state, with a StateView for each driver, in the scene that bench/internal/replication writes.
import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";
import { readInput } from "./input.js";

const FIELDS = 15; // values in one vehicle's motion
const take = await readInput();
const [drivers, count, frames, timedFrames, interestTicks, watched, streamIn, streamOut] = take(8);

const within = (bound, bits) => t.quantized({ min: -bound, max: bound, bits });
const Vehicle = schema({
  x: t.float32(), y: within(300, 16), z: t.float32(),
  qx: within(1, 16), qy: within(1, 16), qz: within(1, 16), qw: within(1, 16),
  vx: within(100, 16), vy: within(100, 16), vz: within(100, 16),
  wx: within(8, 8), wy: within(8, 8), wz: within(8, 8),
  steering: within(1, 8), throttle: within(1, 8),
}, "Vehicle");
const State = schema({ vehicles: t.map(Vehicle).view() }, "State");

Encoder.BUFFER_SIZE = 32 << 20;
const state = new State();
const encoder = new Encoder(state);
const grid = new Map();
const cellOf = ({ x, z }) => Math.floor(x / streamIn) * 1024 + Math.floor(z / streamIn);
const around = [-1025, -1024, -1023, -1, 0, 1, 1023, 1024, 1025];
const distanceSq = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;

// An entity keeps a plain copy of its position, as a schema's getters are slower.
function apply(entity, m) {
  const v = entity.vehicle;
  entity.x = v.x = m[0]; entity.y = v.y = m[1]; entity.z = v.z = m[2];
  v.qx = m[3]; v.qy = m[4]; v.qz = m[5]; v.qw = m[6];
  v.vx = m[7]; v.vy = m[8]; v.vz = m[9];
  v.wx = m[10]; v.wy = m[11]; v.wz = m[12];
  v.steering = m[13]; v.throttle = m[14];
}

function relocate(entity) {
  const cell = cellOf(entity);
  if (cell === entity.cell) return;
  grid.get(entity.cell)?.delete(entity);
  if (!grid.has(cell)) grid.set(cell, new Set());
  grid.get(cell).add(entity);
  entity.cell = cell;
}

function refresh({ car, view, visible }) {
  for (const entity of visible) {
    if (distanceSq(entity, car) <= streamOut ** 2) continue;
    visible.delete(entity);
    view.remove(entity.vehicle);
  }
  for (const offset of around) {
    for (const entity of grid.get(car.cell + offset) ?? []) {
      if (distanceSq(entity, car) > streamIn ** 2 || entity === car || visible.has(entity)) continue;
      visible.add(entity);
      view.add(entity.vehicle);
    }
  }
}

// Returns the bytes sent, and leaves the watched viewers' packets in their inboxes.
function tick(now, refreshAll) {
  viewers.forEach(({ car }) => relocate(car));
  const it = { offset: 0 };
  viewers.forEach((viewer, i) => (refreshAll || (i + now) % interestTicks === 0) && refresh(viewer));
  encoder.encode(it);
  const shared = it.offset;
  let bytes = 0;
  for (const viewer of viewers) {
    const packet = encoder.encodeView(viewer.view, shared, it);
    bytes += packet.length;
    viewer.inbox?.push(packet.slice());
  }
  encoder.discardChanges();
  return bytes;
}

const entities = Array.from({ length: count }, (_, i) => {
  const entity = { vehicle: new Vehicle(), x: 0.5, y: 0.5, z: 0.5, cell: NaN };
  apply(entity, take(FIELDS));
  relocate(entity);
  state.vehicles.set(String(i), entity.vehicle);
  return entity;
});
encoder.discardChanges();
const viewers = entities.slice(0, drivers).map((car, i) => (
  { car, view: new StateView(), visible: new Set(), inbox: i < watched ? [] : undefined }
));

const times = [];
let bytes = 0;
for (let frame = 0, previous = -Infinity; frame < frames; frame++) {
  const [now] = take(1);
  for (const { car } of viewers) apply(car, take(FIELDS));
  const began = process.hrtime.bigint();
  const sent = tick(now, now > previous + 1);
  if (frame >= frames - timedFrames) {
    times.push(Number(process.hrtime.bigint() - began));
    bytes += sent;
  }
  previous = now;
}

const views = viewers.slice(0, watched).map(({ inbox }) => {
  const decoder = new Decoder(new State());
  inbox.forEach((packet) => decoder.decode(packet));
  return Object.fromEntries([...decoder.state.vehicles].map(([id, { x, y, z }]) => [id, { x, y, z }]));
});
console.log(JSON.stringify({ times, bytes, views }));

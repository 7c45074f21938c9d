// The schema of a Colyseus room of vehicles, and who has which in view.
import { schema, t } from "@colyseus/schema";

export const FIELDS = 15; // values in one vehicle's motion

const within = (bound, bits) => t.quantized({ min: -bound, max: bound, bits });
const Vehicle = schema({
  x: t.float32(), y: within(300, 16), z: t.float32(),
  qx: within(1, 16), qy: within(1, 16), qz: within(1, 16), qw: within(1, 16),
  vx: within(100, 16), vy: within(100, 16), vz: within(100, 16),
  wx: within(8, 8), wy: within(8, 8), wz: within(8, 8),
  steering: within(1, 8), throttle: within(1, 8),
}, "Vehicle");
export const State = schema({ vehicles: t.map(Vehicle).view() }, "State");

// An entity keeps a plain copy of its position, as a schema's getters are slower.
export function newEntity(motion) {
  const entity = { vehicle: new Vehicle(), x: 0.5, y: 0.5, z: 0.5, cell: NaN };
  apply(entity, motion);
  return entity;
}

export function apply(entity, m) {
  const v = entity.vehicle;
  entity.x = v.x = m[0]; entity.y = v.y = m[1]; entity.z = v.z = m[2];
  v.qx = m[3]; v.qy = m[4]; v.qz = m[5]; v.qw = m[6];
  v.vx = m[7]; v.vy = m[8]; v.vz = m[9];
  v.wx = m[10]; v.wy = m[11]; v.wz = m[12];
  v.steering = m[13]; v.throttle = m[14];
}

const around = [-1025, -1024, -1023, -1, 0, 1, 1023, 1024, 1025];
const distanceSq = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;

// Returns the calls of a grid whose viewers gain and lose entities at these distances in metres.
export function newInterest(streamIn, streamOut) {
  const grid = new Map();
  const cellOf = ({ x, z }) => Math.floor(x / streamIn) * 1024 + Math.floor(z / streamIn);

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

  return { relocate, refresh };
}

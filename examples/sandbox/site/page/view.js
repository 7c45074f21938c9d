// Turns a frame into the things to draw.
import { createCamera } from './camera.js';
import { groundShape, roadShape, sceneryShape, waterShape } from './land.js';
import { matrixOf, mix, mixPoses, share, sub, yawOf } from './math.js';
import { CLOSED, PARTS, bodyShape } from './models.js';
import { createRenderer, upload } from './renderer.js';

const SHIRTS = [[0.98, 0.5, 0.12], [0.15, 0.55, 0.95], [0.9, 0.25, 0.55], [0.2, 0.75, 0.45], [0.95, 0.8, 0.2], [0.55, 0.35, 0.9], [0.2, 0.8, 0.8], [0.85, 0.2, 0.15]];
const SITTING = 0.4; // s that the replica takes to glide a person into a seat or out of it
const uploadAll = (gl, shapes) => Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, upload(gl, shape)]));
const sizeOf = hull => 2 * Math.max(...hull.flatMap(box => [box.Min, box.Max]).flatMap(({ X, Y, Z }) => [X, 2 * Y, Z]).map(Math.abs)); // the screen is wider than tall

// person lists the parts of somebody, who walks, sits, or is between the two. One who has sat down in a cabin has none.
function person(parts, { player, pace, seated }, inCabin, shown, dt) {
  shown.sat = Math.min(Math.max((shown.sat ?? Number(seated)) + (seated ? dt : -dt) / SITTING, 0), 1);
  shown.phase += 2 * pace * dt;
  if (inCabin && shown.sat === 1) return [];
  const hips = matrixOf(shown.pose).translate(0, 0.85 - 0.97 * shown.sat, 0), paint = SHIRTS[(player - 1) % SHIRTS.length];
  const swing = side => side * Math.sin(shown.phase) * Math.min(9 * pace, 50) - 55 * shown.sat; // degrees
  return [{ mesh: parts.torso, matrix: hips, paint }, ...[1, -1].flatMap(side => [
    { mesh: parts.arm, matrix: hips.translate(side * 0.3, 0.56, 0).rotate(swing(side), 0, 0), paint },
    { mesh: parts.leg, matrix: hips.translate(side * 0.12, 0, 0).rotate(swing(-side), 0, 0) },
  ])];
}

function vehicle(parts, kind, v, shown, dt) {
  const matrix = matrixOf(shown.pose), paint = mix([0.12, 0.11, 0.1], [v.paint.R, v.paint.G, v.paint.B].map(c => c / 255), Math.sqrt(v.health));
  const things = [{ mesh: kind.mesh, matrix, paint }];
  for (const { hub, radius } of v.wheels ?? []) {
    things.push({ mesh: parts.wheel, matrix: matrix.multiply(matrixOf(hub)).scale(v.record === 'motorcycle' ? 0.2 : radius, radius, radius) });
  }
  shown.phase += Math.min(v.rpm * 4, 1700) * dt; // degrees; any faster would strobe
  if (v.record === 'helicopter') things.push({ mesh: parts.rotor, matrix: matrix.translate(0, 1.5, -0.2).rotate(0, shown.phase, 0) });
  if (v.record === 'plane') things.push({ mesh: parts.propeller, matrix: matrix.translate(0, -0.1, 3.2).rotate(0, 0, shown.phase), paint });
  if (v.record === 'rocket') things.push({ mesh: parts.flame, matrix: matrix.translate(0, -4, 0).scale(1, 0.001 + v.throttle * (1 + Math.random() / 4), 1) });
  return things;
}

export function createView(gl, scene) {
  const fixed = { ground: groundShape(scene), roads: roadShape(scene), scenery: sceneryShape(scene), water: waterShape(scene) };
  const render = createRenderer(gl, uploadAll(gl, fixed)), parts = uploadAll(gl, PARTS), aim = createCamera(gl.canvas, scene);
  const kinds = new Map(scene.kinds.map(kind => [kind.record, { ...kind, mesh: upload(gl, bodyShape(kind)), size: sizeOf(kind.hull) }]));
  let last = new Map(), time = 0;

  return (frame, dt) => {
    // The game's steps are not in time with the screen, so each pose is followed with a short lag. It is the same for all, which keeps them together.
    const next = new Map();
    const follow = (key, pose) => {
      const shown = last.get(key) ?? { pose, phase: 0 };
      const part = Math.hypot(...sub(pose, shown.pose)) > 30 ? 1 : share(dt, 0.035);
      return next.set(key, { ...shown, pose: mixPoses(shown.pose, pose, part) }).get(key);
    };
    const byID = new Map(frame.vehicles.map(v => [v.id, v]));
    const things = [
      ...frame.vehicles.flatMap(v => vehicle(parts, kinds.get(v.record), v, follow(v.id, v.pose), dt)),
      ...frame.people.flatMap(p => person(parts, p, CLOSED.includes(byID.get(p.vehicle)?.record), follow(`player ${p.player}`, p.pose), dt)),
    ];

    const ridden = frame.seated && byID.get(frame.subject.id);
    const self = ridden ? next.get(ridden.id) : follow('self', frame.pose), heading = yawOf(self.pose);
    last = next;

    const { canvas } = gl, [width, height] = [canvas.clientWidth, canvas.clientHeight].map(n => Math.ceil(n * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const target = { position: self.pose.slice(0, 3), heading, size: ridden ? kinds.get(ridden.record).size + frame.towing : 2.5, speed: ridden ? ridden.speed : 0 };
    render({ ...aim(target, dt), time: time += dt }, things);
  };
}

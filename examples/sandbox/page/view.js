// Turns a frame into the things to draw.
import { createCamera } from './camera.js';
import { groundShape, roadShape, sceneryShape, waterShape } from './land.js';
import { degrees, matrixOf, mix, mixPoses, share, sub, turnToward, xyz, yawOf } from './math.js';
import { PARTS, bodyShape, riderAt } from './models.js';
import { createRenderer, upload } from './renderer.js';

const SHIRTS = [[0.98, 0.5, 0.12], [0.15, 0.55, 0.95], [0.9, 0.25, 0.55], [0.2, 0.75, 0.45], [0.95, 0.8, 0.2]];
const uploadAll = (gl, shapes) => Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, upload(gl, shape)]));
const sizeOf = hull => 2 * Math.max(...hull.flatMap(box => [box.Min, box.Max]).flatMap(({ X, Y, Z }) => [X, 2 * Y, Z]).map(Math.abs)); // the screen is wider than tall

// person lists the parts of somebody whose hips are at a matrix, with each side's limbs swung by degrees.
function person(parts, id, hips, swing) {
  const paint = SHIRTS[(id - 1) % SHIRTS.length];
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
  for (const { Player, Seat } of v.occupants ?? []) {
    const hips = riderAt(kind, Seat);
    if (hips) things.push(...person(parts, Player, matrix.translate(...hips), () => -55));
  }
  return things;
}

// walker lists the parts of somebody on foot. Without a heading, they face the way that they go.
function walker(parts, id, shown, heading, dt) {
  const [x, , z] = shown.moved, pace = Math.hypot(x, z);
  shown.heading = heading ?? (pace > dt ? turnToward(shown.heading ?? 0, Math.atan2(x, z), share(dt, 0.1)) : shown.heading ?? 0);
  shown.phase += pace * 2;
  const hips = new DOMMatrix().translate(...shown.pose.slice(0, 3)).translate(0, 0.85, 0).rotate(0, degrees(shown.heading), 0);
  return person(parts, id, hips, side => side * Math.sin(shown.phase) * Math.min(9 * pace / (dt || 1), 50));
}

export function createView(gl, scene) {
  const fixed = { ground: groundShape(scene), roads: roadShape(scene), scenery: sceneryShape(scene), water: waterShape(scene) };
  const render = createRenderer(gl, uploadAll(gl, fixed)), parts = uploadAll(gl, PARTS), aim = createCamera(gl.canvas, scene);
  const kinds = new Map(scene.kinds.map(kind => [kind.record, { ...kind, mesh: upload(gl, bodyShape(kind)), size: sizeOf(kind.hull) }]));
  let last = new Map(), time = 0;

  return (frame, dt) => {
    // Frames do not arrive in step with the screen, so each pose is followed with a short lag.
    const next = new Map();
    const follow = (key, pose, lag) => {
      const shown = last.get(key) ?? { pose, phase: 0 }, gap = sub(pose, shown.pose);
      const part = Math.hypot(...gap) > 30 ? 1 : share(dt, lag);
      return next.set(key, { ...shown, pose: mixPoses(shown.pose, pose, part), moved: gap.map(n => n * part) }).get(key);
    };
    const things = frame.vehicles.flatMap(v => vehicle(parts, kinds.get(v.record), v, follow(v.id, v.pose, 0.035), dt));
    for (const w of frame.walkers) things.push(...walker(parts, w.Player, follow(`player ${w.Player}`, [...xyz(w), 0, 0, 0, 1], 0.15), undefined, dt));

    const ridden = frame.seated && frame.vehicles.find(v => v.id === frame.subject.id);
    const self = ridden ? next.get(ridden.id) : follow('self', frame.pose, 0.035), heading = yawOf(self.pose);
    if (!ridden) things.push(...walker(parts, frame.player, self, heading, dt));
    last = next;

    const { canvas } = gl, [width, height] = [canvas.clientWidth, canvas.clientHeight].map(n => Math.ceil(n * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const target = { position: self.pose.slice(0, 3), heading, size: ridden ? kinds.get(ridden.record).size : 2.5, speed: ridden ? ridden.speed : 0 };
    render({ ...aim(target, dt), time: time += dt }, things);
  };
}

// Vectors are [x, y, z], poses are [x, y, z, qx, qy, qz, qw], and matrices are DOMMatrix.
export const add = (a, b, scale = 1) => [0, 1, 2].map(i => a[i] + b[i] * scale);
export const sub = (a, b) => add(a, b, -1);
export const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const unit = a => a.map(value => value / (Math.hypot(...a) || 1));
export const xyz = ({ X, Y, Z }) => [X, Y, Z];

// share returns how much of a gap to close in dt, so that it shrinks by e in each lag.
export const share = (dt, lag) => 1 - Math.exp(-dt / lag);
export const turnToward = (from, to, part) => from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * part;
export const yawOf = ([, , , x, y, z, w]) => Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));

export function mixPoses(a, b, part) {
  const side = dot(a.slice(3), b.slice(3)) + a[6] * b[6] < 0 ? -1 : 1; // the short way round
  return [...mix(a.slice(0, 3), b, part), ...unit(mix(a.slice(3), b.slice(3).map(q => q * side), part))];
}

export function matrixOf([px, py, pz, ...rotation]) {
  const [x, y, z, w] = unit(rotation);
  return new DOMMatrix([
    1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0,
    2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0,
    2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0,
    px, py, pz, 1,
  ]);
}

export function lookAt(eye, target) {
  const back = unit(sub(eye, target)), right = unit(cross([0, 1, 0], back));
  return new DOMMatrix([...right, 0, ...cross(back, right), 0, ...back, 0, ...eye, 1]).inverse();
}

// perspective has no far plane.
export function perspective(fieldOfView, aspect, near) {
  const f = 1 / Math.tan(fieldOfView / 2);
  return new DOMMatrix([f / aspect, 0, 0, 0, 0, f, 0, 0, 0, 0, -1, -1, 0, 0, -2 * near, 0]);
}

// Builds the island's meshes from the server's scene.
import { matrixOf, mix, xyz } from './math.js';
import { Shape, rgb } from './shape.js';

const TARMAC = rgb(0x444952), CONCRETE = rgb(0x767c85), LINE = rgb(0xeceae2), YELLOW = rgb(0xf5bd3a);
const BANDS = [[-6, 0x2b6b78], [-1.6, 0xb9b384], [-0.5, 0xe3d3a0], [-0.05, 0x78a845], [12, 0x5f9640], [34, 0x4a7a42], [46, 0x77796f], [66, 0x8b8b8c], [74, 0xe8ecf0]];

const speckle = (x, z) => Math.abs(Math.sin(x * 12.99 + z * 78.23) * 43758.5) % 1;
const shade = ([r, g, b, gloss], factor) => [r * factor, g * factor, b * factor, gloss];

export function groundColor(height) {
  const above = BANDS.findIndex(([top]) => top > height);
  if (above <= 0) return rgb(BANDS.at(above)[1]).slice(0, 3);
  const [[low, from], [high, to]] = BANDS.slice(above - 1);
  return mix(rgb(from), rgb(to), (height - low) / (high - low)).slice(0, 3);
}

// heightAt is near enough to keep the camera above ground.
export function heightAt({ layout, heights }, x, z) {
  const u = (x + layout.half) / layout.cell, v = (z + layout.half) / layout.cell;
  const along = row => mix([row?.[Math.floor(u)] ?? -9], [row?.[Math.floor(u) + 1] ?? -9], u % 1);
  return mix(along(heights[Math.floor(v)]), along(heights[Math.floor(v) + 1]), v % 1)[0];
}

export function groundShape({ layout, heights }) {
  const shape = new Shape();
  const corner = (i, j) => [i * layout.cell - layout.half, heights[j][i], j * layout.cell - layout.half];
  for (let j = 0; j + 1 < heights.length; j++) {
    for (let i = 0; i + 1 < heights.length; i++) {
      for (const third of [corner(i + 1, j), corner(i, j + 1)]) { // cut as the heightfield cuts it
        const corners = [corner(i, j), third, corner(i + 1, j + 1)], height = corners.reduce((sum, c) => sum + c[1], 0) / 3;
        if (height > -8.5) shape.face(shade([...groundColor(height), 0], 0.97 + 0.06 * speckle(third[0] + i, third[2])), ...corners);
      }
    }
  }
  return shape;
}

// roadShape is paint on the level ground, in the order in which it is laid.
export function roadShape({ layout: { lakeZ, roadRadius, straightZ, runwayZ, runwayStart, runwayEnd } }) {
  const shape = new Shape();
  const patch = (color, x0, x1, z0, z1) => shape.face(color, [x0, 0, z0], [x0, 0, z1], [x1, 0, z1], [x1, 0, z0]);
  const ring = (color, x, z, radius, width, pieces, every = 1) => {
    const at = (i, side) => [x + (radius + side * width / 2) * Math.sin(i / pieces * 2 * Math.PI), 0, z + (radius + side * width / 2) * Math.cos(i / pieces * 2 * Math.PI)];
    for (let i = 0; i < pieces; i += every) shape.face(color, at(i, -1), at(i, 1), at(i + 1, 1), at(i + 1, -1));
  };
  patch(CONCRETE, -32, 50, -26, 0);
  patch(CONCRETE, -10, 10, runwayZ, 12);
  for (const x of [-15, -9, -3, 2.5, 7.5, 12.5]) patch(LINE, x - 0.07, x + 0.07, -13.5, -6);
  for (const x of [-24, 19]) ring(YELLOW, x, -8, 5.5, 0.35, 40);
  ring(TARMAC, 0, lakeZ, roadRadius, 13, 160);
  for (const side of [-1, 1]) ring(LINE, 0, lakeZ, roadRadius + side * 6, 0.2, 160);
  ring(YELLOW, 0, lakeZ, roadRadius, 0.22, 240, 2);
  patch(TARMAC, runwayStart, runwayEnd, straightZ - 3.5, straightZ + 3.5);
  for (const side of [-3.2, 3.2]) patch(LINE, runwayStart, runwayEnd, straightZ + side - 0.1, straightZ + side + 0.1);
  patch(TARMAC, runwayStart, runwayEnd, runwayZ - 13, runwayZ + 13);
  for (const side of [-12, 12]) patch(LINE, runwayStart, runwayEnd, runwayZ + side - 0.2, runwayZ + side + 0.2);
  for (let x = runwayStart + 30; x < runwayEnd - 30; x += 20) patch(LINE, x, x + 10, runwayZ - 0.3, runwayZ + 0.3);
  for (let z = runwayZ - 9.5; z < runwayZ + 10; z += 3) for (const x of [runwayStart + 3, runwayEnd - 18]) patch(LINE, x, x + 15, z, z + 1.4);
  return shape;
}

export function sceneryShape({ trees, ramps }) {
  const shape = new Shape();
  for (const foot of trees.map(xyz)) {
    const luck = speckle(foot[0], foot[2]), size = 0.9 + 0.6 * luck, leaves = shade(rgb(luck < 0.25 ? 0x6f9a35 : 0x2c6b3e), 0.85 + 0.3 * speckle(foot[2], 1));
    const outline = luck < 0.25 ? [[2.2, 1.2], [3.8, 3], [5.8, 2.6], [7.2, 0.8]] : [[1.6, 2.6], [4.4, 1.1], [4.2, 1.9], [8.6, 0]];
    shape.lathe(rgb(0x6b4a31), foot, 4, [-1, 0.4], [3, 0.3]).lathe(leaves, foot, 6, ...outline.map(section => section.map(n => n * size)));
  }
  for (const { Position, Rotation: q, Width, Height, Length, Depth } of ramps) {
    const wedge = (s, color, x, width, lift) => s.fin(color, [width, 0, 0], [x, lift, 0], [x, Height + lift, Length + lift], [x, -Depth, Length + lift]);
    shape.at(matrixOf([...xyz(Position), ...xyz(q), q.W]), s => {
      wedge(s, Depth ? CONCRETE : rgb(0xe8742c), 0, Width, 0);
      for (const side of [-1, 0, 1]) wedge(s, LINE, side * (Width / 2 - 0.5), 0.4, 0.02);
    });
  }
  return shape;
}

export function waterShape({ layout: { water } }) {
  const shape = new Shape(), lines = [-9000, -1500, -300, 0, 300, 1500, 9000]; // one huge face would lose depth precision
  lines.slice(1).forEach((x, i) => lines.slice(1).forEach((z, j) =>
    shape.face(rgb(0x1a7aa6), [lines[i], water, lines[j]], [lines[i], water, z], [x, water, z], [x, water, lines[j]])));
  return shape;
}

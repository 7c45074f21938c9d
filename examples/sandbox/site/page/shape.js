// Builds flat-shaded meshes. A colour is [r, g, b, gloss], and PAINT stands for the vehicle's own.
import { cross, sub, unit } from './math.js';

export const PAINT = [-1, 0, 0, 1];
export const rgb = (hex, gloss = 0) => [(hex >> 16) / 255, (hex >> 8 & 255) / 255, (hex & 255) / 255, gloss];

export class Shape {
  vertices = []; // position, normal and colour of each
  place = point => point;

  // at draws through a matrix.
  at(matrix, draw) {
    this.place = ([x, y, z]) => { const p = matrix.transformPoint({ x, y, z }); return [p.x, p.y, p.z]; };
    draw(this);
    this.place = point => point;
    return this;
  }

  // mirrored draws with side 1, the left, and again with -1.
  mirrored(draw) {
    for (const side of [1, -1]) draw(this, side);
    return this;
  }

  face(color, ...corners) {
    const [first, ...rest] = corners.map(this.place);
    for (let i = 1; i < rest.length; i++) {
      const normal = unit(cross(sub(rest[i - 1], first), sub(rest[i], first)));
      for (const corner of [first, rest[i - 1], rest[i]]) this.vertices.push(...corner, ...normal, ...color);
    }
    return this;
  }

  // skin joins rings of as many corners each, and caps both ends.
  skin(color, rings) {
    rings.slice(1).forEach((ring, r) => ring.forEach((corner, i) => {
      const next = (i + 1) % ring.length;
      this.face(color, rings[r][i], rings[r][next], ring[next], corner);
    }));
    return this.face(color, ...rings[0].toReversed()).face(color, ...rings.at(-1));
  }

  box(color, [x, y, z], [width, height, length]) {
    const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
    return this.skin(color, [-1, 1].map(end => corners.map(([u, v]) => [x + u * width / 2, y + v * height / 2, z + end * length / 2])));
  }

  // loft runs along Z through sections of [z, bottom, top, half width below, half width above], with bevelled edges.
  loft(color, ...sections) {
    return this.skin(color, sections.map(([z, bottom, top, below, above = below]) => {
      const bevel = Math.min(top - bottom, 2 * above) * 0.2;
      const left = [[Math.max(below - bevel, 0), bottom, z], [below, bottom + bevel, z], [above, top - bevel, z], [above - bevel, top, z]];
      return [...left, ...left.map(([x, y]) => [-x, y, z]).reverse()];
    }));
  }

  // lathe turns sections of [y, radius] about the upright through a point.
  lathe(color, [x, y, z], sides, ...sections) {
    const angles = Array.from({ length: sides }, (_, i) => 2 * Math.PI * i / sides);
    return this.skin(color, sections.map(([up, radius]) => angles.map(a => [x + radius * Math.sin(a), y + up, z + radius * Math.cos(a)])));
  }

  // fin is a plate across the corners, as thick as a vector.
  fin(color, thickness, ...corners) {
    return this.skin(color, [-0.5, 0.5].map(side => corners.map(corner => corner.map((value, i) => value + side * thickness[i]))));
  }
}

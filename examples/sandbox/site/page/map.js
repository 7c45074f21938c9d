// Draws the map round the player: what has streamed in, and the two radii.
import { groundColor } from './land.js';
import { yawOf } from './math.js';

export function createMap({ layout, heights }) {
  const island = new OffscreenCanvas(heights.length, heights.length);
  const ink = island.getContext('2d');
  heights.forEach((row, z) => row.forEach((height, x) => {
    ink.fillStyle = height < layout.water ? '#2f7fae' : `rgb(${groundColor(height).map(c => c * 215)})`;
    ink.fillRect(x, z, 1, 1);
  }));
  const canvas = document.getElementById('map');
  const pen = canvas.getContext('2d');
  const circle = (x, z, radius) => { pen.beginPath(); pen.arc(x, z, radius, 0, 2 * Math.PI); };
  const dot = (x, z, fill) => { circle(x, z, 8); pen.fillStyle = fill; pen.fill(); pen.stroke(); };
  const style = (color, width, dash = []) => { pen.strokeStyle = color; pen.lineWidth = width; pen.setLineDash(dash); };

  return frame => {
    const [x, , z] = frame.pose, middle = canvas.width / 2, scale = middle / (layout.streamOut * 1.07);
    pen.resetTransform();
    pen.fillStyle = '#2f7fae';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(-scale, 0, 0, -scale, middle + x * scale, middle + z * scale); // +Z is up, and +X left
    pen.drawImage(island, -layout.half, -layout.half, 2 * layout.half, 2 * layout.half);
    style('#3d424b', 13);
    circle(0, layout.lakeZ, layout.roadRadius);
    for (const line of [layout.straightZ, layout.runwayZ]) {
      pen.moveTo(layout.runwayStart, line);
      pen.lineTo(layout.runwayEnd, line);
    }
    pen.stroke();
    for (const [radius, dash] of [[layout.streamIn, []], [layout.streamOut, [12, 12]]]) {
      style('#fff', 3.5, dash);
      circle(x, z, radius);
      pen.stroke();
    }
    style('#101b29', 2.5);
    for (const { pose, paint } of frame.vehicles) dot(pose[0], pose[2], `rgb(${paint.R} ${paint.G} ${paint.B})`);
    for (const { pose, seated, player } of frame.people) if (!seated && player !== frame.player) dot(pose[0], pose[2], '#ffc247');
    pen.translate(x, z);
    pen.rotate(-yawOf(frame.pose));
    const arrow = new Path2D('M0 22 L14 -14 L0 -6 L-14 -14 Z');
    pen.fillStyle = '#fff';
    pen.fill(arrow);
    pen.stroke(arrow);
  };
}

// A chase camera, which a drag swings round and the wheel pulls back.
import { heightAt } from './land.js';
import { add, lookAt, perspective, share, turnToward } from './math.js';

export function createCamera(canvas, scene) {
  let yaw = 0, distance = 6, swing = 0, pitch = 0.17, zoom = 1, rush = 0, dragging = false;
  canvas.onpointerdown = event => canvas.setPointerCapture(event.pointerId);
  canvas.ongotpointercapture = canvas.onlostpointercapture = event => { dragging = event.type === 'gotpointercapture'; };
  canvas.onpointermove = ({ movementX, movementY }) => {
    if (!dragging) return;
    swing -= movementX / 200;
    pitch = Math.min(Math.max(pitch + movementY / 200, -0.1), 1.4);
  };
  canvas.addEventListener('wheel', ({ deltaY }) => { zoom = Math.min(Math.max(zoom * Math.exp(deltaY / 800), 0.5), 8); }, { passive: true });

  // It follows something of a size in metres.
  return ({ position, heading, size, speed }, dt) => {
    yaw = turnToward(yaw, heading, share(dt, 0.22));
    distance += ((4 + size * 1.05) * zoom - distance) * share(dt, 0.3);
    rush += (Math.min(speed / 50, 1) - rush) * share(dt, 0.5);
    if (!dragging) swing = turnToward(swing, 0, share(dt * rush, 0.5));
    const back = [-Math.sin(yaw + swing) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw + swing) * Math.cos(pitch)];
    const target = add(position, [0, 1.2 + distance * 0.08, 0]), eye = add(target, back, distance);
    eye[1] = Math.max(eye[1], heightAt(scene, eye[0], eye[2]) + 1, scene.layout.water + 1);
    const camera = perspective(0.95 + 0.25 * rush, canvas.width / canvas.height, 0.5).multiply(lookAt(eye, target));
    return { camera, eye, focus: add(position, [back[0], 0, back[2]], -25) };
  };
}

// Starts the game in its worker, and draws the frames that it gives.
import { bindControls } from './controls.js';
import { createHud, showEnd } from './hud.js';
import { createMap } from './map.js';
import { createView } from './view.js';

const gl = document.getElementById('view').getContext('webgl2', { alpha: false });
if (!gl) {
  showEnd('This page needs WebGL 2.');
  throw new Error('no WebGL 2');
}
const scene = await (await fetch('/scene')).json();
const painters = [createView(gl, scene), createHud(scene), createMap(scene)];

const game = new Worker('/page/worker.js', { type: 'module' });
const call = (method, argument) => game.postMessage([method, argument]);
bindControls(scene, call);

export let drawn; // the frame on the screen, for tests and the console
let newest, asking = false, ended = false, before = 0;

function end(reason) {
  ended = true;
  showEnd(reason);
}
game.onerror = () => end('The game could not run. Reload to try again.');
game.onmessage = ({ data }) => {
  if (data.ended) end(data.ended);
  [newest, asking] = [data.frame, false];
};

requestAnimationFrame(function draw(now) {
  if (ended) return;
  if (!asking) call('frame');
  asking = true;
  drawn = JSON.parse(newest ?? null);
  if (drawn) {
    drawn.vehicles ??= [];
    drawn.people ??= [];
    for (const paint of painters) paint(drawn, (now - before) / 1000);
  }
  before = now;
  requestAnimationFrame(draw);
});

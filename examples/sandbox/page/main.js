// Takes frames from the server, draws the newest, and posts commands back.
import { bindControls } from './controls.js';
import { createHud } from './hud.js';
import { createMap } from './map.js';
import { createView } from './view.js';

const notice = document.getElementById('notice');
const scene = await (await fetch('/scene')).json();
const canvas = document.getElementById('view');
const gl = canvas.getContext('webgl2', { alpha: false });
if (!gl) {
  notice.textContent = 'This page needs WebGL 2.';
  throw new Error('no WebGL 2');
}
const painters = [createView(gl, scene), createHud(scene), createMap(scene)];

let newest, player;
const frames = new EventSource('/frames');
frames.onmessage = ({ data }) => {
  newest = data;
  player ??= JSON.parse(data).player;
};
frames.onerror = () => {
  frames.close();
  notice.textContent = player ? 'The sandbox has stopped.' : 'Too many tabs are open. Close one, and reload.';
  newest = player = undefined;
};

let posted = Promise.resolve(); // one at a time, so that keys arrive in order
bindControls(scene, command => {
  const post = () => player && fetch(`/players/${player}`, { method: 'POST', body: JSON.stringify(command) });
  posted = posted.then(post).catch(console.error);
});

export let drawn; // the frame on the screen, for tests and the console
let before = 0;
requestAnimationFrame(function draw(now) {
  if (newest) {
    drawn = JSON.parse(newest);
    drawn.vehicles ??= [];
    drawn.people ??= [];
    for (const paint of painters) paint(drawn, (now - before) / 1000);
  }
  before = now;
  requestAnimationFrame(draw);
});

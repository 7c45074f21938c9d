// Runs the Go client on its WebSocket. In a worker it keeps its pace while the page draws slowly, or is hidden.
/* global Go, newClient */
import '/wasm_exec.js';

const STEP_CHECK = 4; // ms between looks at the clock, which bounds how late a step is
const ENDINGS = {
  shutdown: 'The sandbox has stopped. Start it again, and open the address that it prints.',
  limit_reached: 'The island is full. Close a tab, and reload.',
};
const LOST = 'The connection to the sandbox was lost. If it is still running, reload.';
const text = async path => (await fetch(path)).text();

function end(reason) {
  postMessage({ ended: reason });
  close();
}

async function join() {
  const go = new Go();
  const [scene, token, { instance }] = await Promise.all([
    text('/scene'), text('/token'), WebAssembly.instantiateStreaming(fetch('/client.wasm'), go.importObject),
  ]);
  go.run(instance).then(() => end('The game has crashed. The console says why.'));

  const socket = new WebSocket(`ws://${location.host}/play`, 'motorpool.1');
  socket.binaryType = 'arraybuffer';
  socket.onclose = ({ reason }) => end(ENDINGS[reason] ?? LOST);
  socket.onopen = () => socket.send(new TextEncoder().encode(`token ${token}`));
  await new Promise(accepted => { socket.onmessage = accepted; });

  const client = newClient(scene, packet => socket.readyState === WebSocket.OPEN && socket.send(packet));
  socket.onmessage = ({ data }) => client.receive(new Uint8Array(data));
  setInterval(client.advance, STEP_CHECK);
  return client;
}

// The page calls the client's methods by name. Calls wait, in order, until it has joined.
const joined = join();
joined.catch(() => end(LOST));
onmessage = async ({ data: [method, argument] }) => {
  const frame = (await joined)[method](JSON.stringify(argument));
  if (frame) postMessage({ frame });
};

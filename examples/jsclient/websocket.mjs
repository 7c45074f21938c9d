// The dedicated server's WebSocket: a token, its acceptance, and then one packet in each binary message.
import { Client } from './client.mjs';

/** Gives a client on a new connection, and a function that closes it. A lost connection is the client's 'error'. */
export function connect(url, token = '') {
  const socket = new WebSocket(url, 'motorpool.1');
  socket.binaryType = 'arraybuffer';
  const held = []; // until the server has accepted the token
  let accepted = false;
  const client = new Client((packet) => (accepted ? socket.send(packet) : held.push(packet)));

  socket.onopen = () => socket.send(Buffer.from(`token ${token}`));
  socket.onmessage = ({ data }) => {
    if (accepted) return client.receive(Buffer.from(data));
    accepted = true;
    for (const packet of held) socket.send(packet);
  };
  socket.onerror = () => client.emit('error', new Error(`the connection to ${url} failed`));
  socket.onclose = ({ reason }) => client.emit('error', new Error(`the server closed the connection: ${reason}`));

  const close = () => {
    socket.onclose = socket.onerror = null;
    socket.close();
  };
  return { client, close };
}

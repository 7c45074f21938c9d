// The convoy's framing: a 4-byte big-endian length, then one packet. An empty frame is a keep-alive.
import net from 'node:net';
import { Client } from './client.mjs';

const keepAlive = 1000; // ms

/** Gives a client on a new connection, and a function that closes it. A lost connection is the client's 'error'. */
export function connect(host, port) {
  const socket = net.connect({ host, port, noDelay: true });
  const send = (packet) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(packet.length);
    socket.write(Buffer.concat([length, packet]));
  };
  const client = new Client(send);
  const timer = setInterval(() => send(Buffer.alloc(0)), keepAlive);

  let pending = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readUInt32BE()) {
      const packet = pending.subarray(4, 4 + pending.readUInt32BE());
      pending = pending.subarray(4 + packet.length);
      if (packet.length > 0) client.receive(packet);
    }
  });
  socket.on('error', (error) => client.emit('error', error));
  socket.on('end', () => client.emit('error', new Error('the server closed the connection')));

  const close = () => {
    clearInterval(timer);
    socket.destroy();
  };
  return { client, close };
}

import { broken, closedByServer, ConnectionError } from "./errors.js";
import type { Link, LinkListener } from "./link.js";

const subprotocol = "motorpool.1";
const normalClosure = 1000;
const abnormalClosure = 1006;
/** Bytes waiting to leave, past which unreliable packets are dropped: they would arrive too late to matter. */
const maxBacklog = 16 << 10;

/** Each binary message is one packet, of either channel. */
export function openWebSocket(url: URL, listener: LinkListener, Socket: typeof WebSocket): Link {
  const socket = new Socket(url, subprotocol);
  let wasOpen = false;
  let failure: unknown;
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    wasOpen = true;
    listener.opened();
  };
  socket.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (data instanceof ArrayBuffer) listener.received(new Uint8Array(data));
    else listener.ended(new ConnectionError("malformed", "the server sent text"));
  };
  socket.onerror = (event) => {
    failure = "error" in event ? event.error : undefined; // browsers keep the cause from the page
  };
  socket.onclose = ({ code, reason }) => {
    listener.ended(code === abnormalClosure || !wasOpen ? broken(url, wasOpen, failure) : closedByServer(reason));
  };
  return {
    send(packet, reliable) {
      const hasRoom = reliable || socket.bufferedAmount < maxBacklog;
      if (socket.readyState === socket.OPEN && hasRoom) socket.send(packet.slice());
    },
    close(reason) {
      socket.close(normalClosure, reason);
    },
  };
}

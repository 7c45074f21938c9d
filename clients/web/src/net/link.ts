import type { CloseReason, ConnectionError } from "./errors.js";

/** One network connection, as a transport implements it. */
export interface Link {
  /** Copies the packet. It never throws: a failure shows as the link's end. */
  send(packet: Uint8Array, reliable: boolean): void;
  /** Tells the server the reason, after what was sent. */
  close(reason: CloseReason): void;
}

/** What a link reports, never from inside one of its own calls. It may go on after the end. */
export interface LinkListener {
  opened(): void;
  received(packet: Uint8Array): void;
  ended(error: ConnectionError): void;
}

/** Whether a URL's host can only be this machine. */
export function isLoopback(url: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

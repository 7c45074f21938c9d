import { ConnectionError } from "./errors.js";
import { isLoopback, type Link, type LinkListener } from "./link.js";
import { openWebSocket } from "./websocket.js";
import { WebTransportLink } from "./webtransport.js";

const maxToken = 4096; // bytes

export type Transport = "webtransport" | "websocket";

export interface ConnectionOptions {
  /** The join token, for a server that has a token key. */
  token?: string;
  /** The SHA-256 of a self-signed certificate, for WebTransport. On loopback it is fetched from the server. */
  certificateHash?: BufferSource;
}

/** A link, and the handshake on it. */
export class Connection {
  readonly transport: Transport;
  /** Resolves, and never rejects, when the connection has ended. */
  readonly closed: Promise<ConnectionError>;
  /** Runs once the server has accepted the token. */
  onAccepted: (() => void) | undefined;
  /** Gets each packet after the acceptance. */
  onPacket: ((packet: Uint8Array) => void) | undefined;

  readonly #link: Link;
  #state: "joining" | "open" | "closed" = "joining";
  #end!: (error: ConnectionError) => void;

  constructor(address: string | URL, { token = "", certificateHash }: ConnectionOptions, Socket: typeof WebSocket) {
    const url = parse(address);
    this.transport = url.protocol === "https:" ? "webtransport" : "websocket";
    const greeting = greet(url, token);
    this.closed = new Promise((resolve) => (this.#end = resolve));
    const listener: LinkListener = {
      opened: () => {
        this.send(greeting, true);
      },
      received: (packet) => {
        this.#receive(packet);
      },
      ended: (error) => {
        this.close(error);
      },
    };
    try {
      this.#link = this.transport === "websocket" ? openWebSocket(url, listener, Socket) : openWebTransport(url, listener, certificateHash);
    } catch (cause) {
      throw new ConnectionError("unsupported", `this runtime cannot connect to ${url.origin}: ${String(cause)}`, { cause });
    }
  }

  send(packet: Uint8Array, reliable: boolean): void {
    if (this.#state !== "closed") this.#link.send(packet, reliable);
  }

  /** The server learns the error's code. Only the first call counts. */
  close(error: ConnectionError): void {
    if (this.#state === "closed") return;
    this.#state = "closed";
    this.#link.close(error.code);
    this.#end(error);
  }

  #receive(packet: Uint8Array): void {
    if (this.#state === "open") this.onPacket?.(packet);
    if (this.#state !== "joining") return;
    if (new TextDecoder().decode(packet) !== "ok") {
      this.close(new ConnectionError("malformed", 'the server\'s first packet is not "ok"'));
      return;
    }
    this.#state = "open";
    this.onAccepted?.();
  }
}

function openWebTransport(url: URL, listener: LinkListener, certificateHash: BufferSource | undefined): Link {
  if (!("WebTransport" in globalThis)) throw new Error("WebTransport needs a browser that has it, and a page from https:// or localhost");
  return new WebTransportLink(url, listener, certificateHash);
}

function parse(address: string | URL): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["https:", "wss:", "ws:"].includes(url.protocol)) {
    throw new ConnectionError("invalid", `${JSON.stringify(address)} is not a URL with https:// (WebTransport), wss:// or ws://`);
  }
  return url;
}

/** Returns the client's first packet. */
function greet(url: URL, token: string): Uint8Array {
  const encoder = new TextEncoder();
  const size = encoder.encode(token).length;
  if (size > maxToken) throw new ConnectionError("too_large", `the token has ${size} bytes, and the most is ${maxToken}`);
  if (size > 0 && url.protocol === "ws:" && !isLoopback(url)) throw new ConnectionError("unsafe_address", `a token for ${url.host} needs wss://`);
  return encoder.encode(`token ${token}`);
}

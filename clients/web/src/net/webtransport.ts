import { broken, closedByServer, ConnectionError, type CloseReason } from "./errors.js";
import { Deframer, frame } from "./framing.js";
import { isLoopback, type Link, type LinkListener } from "./link.js";

/** Milliseconds after which a datagram that has not left is dropped. */
const maxDatagramAge = 100;
/** Datagrams that the browser holds while the page is busy. */
const datagramQueue = 128;
/** Milliseconds that a closing session has to deliver what was sent. */
const linger = 1000;

type ByteStream = ReadableStream<Uint8Array>;
type Writer = WritableStreamDefaultWriter<Uint8Array>;
/** The standard has replaced `writable`, and browsers have one or the other. */
type Datagrams = WebTransportDatagramDuplexStream & { createWritable?(): WritableStream<Uint8Array> };

/** A write fails only once the session has, which `closed` reports. */
function ignore(): void {
  return;
}

/** Reliable packets go on one stream, and the others as datagrams. */
export class WebTransportLink implements Link {
  readonly #listener: LinkListener;
  readonly #closing = new AbortController();
  #session: WebTransport | undefined;
  #writers: { stream: Writer; datagrams: Writer } | undefined;
  #onPong = ignore;

  constructor(url: URL, listener: LinkListener, certificateHash?: BufferSource) {
    this.#listener = listener;
    this.#run(url, certificateHash).catch((cause: unknown) => {
      listener.ended(cause instanceof ConnectionError ? cause : broken(url, this.#writers !== undefined, cause));
    });
  }

  send(packet: Uint8Array, reliable: boolean): void {
    if (!this.#session || !this.#writers) return;
    if (reliable || packet.length > this.#session.datagrams.maxDatagramSize) this.#writers.stream.write(frame(packet)).catch(ignore);
    else this.#writers.datagrams.write(packet.slice()).catch(ignore);
  }

  /** Closing a session discards what is on its way, so this waits until the server has answered a ping behind that. */
  close(reason: CloseReason): void {
    this.#closing.abort();
    const timer = setTimeout(
      () => {
        this.#onPong();
      },
      this.#writers ? linger : 0,
    );
    this.#onPong = () => {
      clearTimeout(timer);
      this.#session?.close({ reason });
    };
    this.#writers?.stream.write(frame("ping")).catch(ignore);
  }

  async #run(url: URL, givenHash: BufferSource | undefined): Promise<void> {
    const hash = givenHash ?? (await fetchCertificateHash(url, this.#closing.signal));
    this.#closing.signal.throwIfAborted();
    const serverCertificateHashes = hash ? [{ algorithm: "sha-256", value: hash }] : [];
    const session = new WebTransport(url, { serverCertificateHashes, congestionControl: "low-latency" });
    this.#session = session;
    // Whatever else fails with the session says less than `closed` does, so only a fault of the server's gets ahead of it.
    this.#exchange(session).catch((cause: unknown) => {
      if (cause instanceof ConnectionError) this.#listener.ended(cause);
    });
    const { reason } = await session.closed;
    throw closedByServer(reason ?? "");
  }

  async #exchange(session: WebTransport): Promise<void> {
    await session.ready;
    const stream = await session.createBidirectionalStream();
    const datagrams: Datagrams = session.datagrams;
    datagrams.outgoingMaxAge = maxDatagramAge;
    datagrams.incomingHighWaterMark = datagramQueue;
    const writers = { stream: stream.writable.getWriter(), datagrams: (datagrams.createWritable?.() ?? datagrams.writable).getWriter() };
    this.#writers = writers;
    this.#listener.opened();
    const deframer = new Deframer();
    await Promise.all([
      readEach(datagrams.readable as ByteStream, (packet) => {
        this.#listener.received(packet);
      }),
      readEach(stream.readable as ByteStream, (chunk) => {
        for (const content of deframer.read(chunk)) {
          if (content === "ping") writers.stream.write(frame("pong")).catch(ignore);
          else if (content === "pong") this.#onPong();
          else this.#listener.received(content);
        }
      }),
    ]);
  }
}

async function readEach(stream: ByteStream, take: (chunk: Uint8Array) => void): Promise<void> {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
}

/** A server on loopback without a certificate signs its own, and gives the hash over HTTP. One that has a certificate does not answer. */
async function fetchCertificateHash(url: URL, signal: AbortSignal): Promise<ArrayBuffer | undefined> {
  if (!isLoopback(url)) return undefined;
  const response = await fetch(`http://${url.host}/certificate-hash`, { signal }).catch(() => undefined);
  return response?.ok ? response.arrayBuffer() : undefined;
}

// On a stream, a packet follows its length as a big-endian u32. Two lengths have no packet.
import { ConnectionError } from "./errors.js";

const headerSize = 4;
const maxPacket = 4 << 20;
const pingHeader = 0xffff_ffff;
const pongHeader = 0xffff_fffe;

export type Control = "ping" | "pong";

/** Returns the bytes for the stream. */
export function frame(content: Uint8Array | Control): Uint8Array {
  const isControl = typeof content === "string";
  const bytes = new Uint8Array(headerSize + (isControl ? 0 : content.length));
  const header = isControl ? { ping: pingHeader, pong: pongHeader }[content] : content.length;
  new DataView(bytes.buffer).setUint32(0, header);
  if (!isControl) bytes.set(content, headerSize);
  return bytes;
}

/** Cuts a stream into its packets, however it arrives. */
export class Deframer {
  readonly #header = new Uint8Array(headerSize);
  /** The header, or the packet that it announced. */
  #target = this.#header;
  #filled = 0;

  *read(chunk: Uint8Array): Generator<Uint8Array | Control> {
    for (let offset = 0; offset < chunk.length;) {
      const part = chunk.subarray(offset, offset + this.#target.length - this.#filled);
      this.#target.set(part, this.#filled);
      this.#filled += part.length;
      offset += part.length;
      if (this.#filled < this.#target.length) return;
      const whole = this.#advance();
      if (whole) yield whole;
    }
  }

  #advance(): Uint8Array | Control | undefined {
    const whole = this.#target;
    this.#target = this.#header;
    this.#filled = 0;
    if (whole !== this.#header) return whole;
    const length = new DataView(whole.buffer).getUint32(0);
    if (length === pingHeader) return "ping";
    if (length === pongHeader) return "pong";
    if (length === 0) throw new ConnectionError("malformed", "the server sent an empty packet");
    if (length > maxPacket) throw new ConnectionError("too_large", `a packet has ${length} bytes, and the most is ${maxPacket}`);
    this.#target = new Uint8Array(length);
    return undefined;
  }
}

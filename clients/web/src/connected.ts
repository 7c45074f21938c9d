import { Client } from "./client.js";
import { MotorpoolError } from "./flat/error.js";
import type { ClientHandle, Controls, Disconnected, Frame } from "./flat/records.js";
import type { Runtime } from "./flat/runtime.js";
import type { Connection, Transport } from "./net/connection.js";
import { ConnectionError } from "./net/errors.js";

// Silence is counted in checks and not by the clock, so that a page that was frozen blames no server.
const checksUntilAsking = 5;
const checksUntilTimeout = 15;

/** A client with a connection, which gives it packets as they arrive and sends those of each frame. */
export class ConnectedClient extends Client {
  readonly transport: Transport;
  /** Resolves with the reason once the connection has ended, and never rejects. Frames go on until `close`. */
  readonly closed: Promise<ConnectionError>;
  readonly #connection: Connection;
  /** For the next frame. */
  #disconnected: Disconnected | undefined;
  /** The first packet. Sent again, it only asks for the time. */
  #hello = new Uint8Array();
  #silentChecks = 0;

  /** @internal */
  constructor(runtime: Runtime, handle: ClientHandle, open: () => Connection) {
    super(runtime, handle);
    try {
      this.#connection = open();
    } catch (error) {
      this.freeClient();
      throw error;
    }
    this.transport = this.#connection.transport;
    this.closed = this.#connection.closed;
    void this.closed.then(({ code, message }) => {
      this.#disconnected = { kind: "disconnected", code, message };
    });
  }

  /**
   * Says hello, and waits for the answer. Without one it frees the client, and throws.
   * @internal
   */
  async join(timeout: number, idleTimeout: number): Promise<void> {
    const timer = setTimeout(() => {
      this.#connection.close(new ConnectionError("timeout", `the server did not answer in ${timeout} ms`));
    }, timeout);
    const answered = new Promise<undefined>((resolve) => {
      this.#connection.onAccepted = () => {
        this.#hello = this.poll().packets.get(0).data.slice();
      };
      this.#connection.onPacket = (packet) => {
        if (this.#take(packet)) resolve(undefined);
      };
    });
    const failure = await Promise.race([answered, this.closed]);
    clearTimeout(timer);
    if (failure) {
      this.freeClient();
      throw failure;
    }
    const watch = setInterval(this.#checkSilence.bind(this), idleTimeout / checksUntilTimeout);
    void this.closed.then(() => {
      clearInterval(watch);
    });
  }

  override tick(controls?: Readonly<Controls>, into?: Frame): Frame {
    return this.#finish(super.tick(controls, into));
  }

  override poll(into?: Frame): Frame {
    return this.#finish(super.poll(into));
  }

  /** Hangs up, and frees the client. Requests since the last frame are sent first. */
  override close(): void {
    try {
      this.poll();
      super.close();
    } finally {
      this.#connection.close(new ConnectionError("closed", "the game closed the client"));
    }
  }

  /** A page sees no WebSocket pings, and TCP takes minutes to give up. A server with no news sends nothing until it is asked. */
  #checkSilence(): void {
    this.#silentChecks++;
    if (this.#silentChecks === checksUntilAsking) this.#connection.send(this.#hello, true);
    if (this.#silentChecks === checksUntilTimeout) this.#connection.close(new ConnectionError("timeout", "the server has gone silent"));
  }

  /** Sends a frame's packets, and tells it of the connection's end. */
  #finish(frame: Frame): Frame {
    for (let i = 0; i < frame.packets.length; i++) {
      const { channel, data } = frame.packets.get(i);
      this.#connection.send(data, channel === "reliable");
    }
    if (this.#disconnected) frame.events = [...frame.events, this.#disconnected];
    this.#disconnected = undefined;
    return frame;
  }

  /** A refused packet may have been a reliable one, without which the view would be wrong, so it ends the connection. */
  #take(packet: Uint8Array): boolean {
    this.#silentChecks = 0;
    try {
      this.receive(packet);
      return true;
    } catch (cause) {
      const code = cause instanceof MotorpoolError ? cause.code : "internal";
      this.#connection.close(new ConnectionError(code, `a packet from the server was refused (${String(cause)})`, { cause }));
      return false;
    }
  }
}

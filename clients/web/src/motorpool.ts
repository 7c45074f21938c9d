import { Client } from "./client.js";
import { ConnectedClient } from "./connected.js";
import { Calls } from "./flat/calls.js";
import { whole } from "./flat/error.js";
import { newConfig, type ClientHandle, type Config } from "./flat/records.js";
import type { Runtime } from "./flat/runtime.js";
import { Connection, type ConnectionOptions } from "./net/connection.js";

const defaultTimeout = 10_000; // ms

export interface ClientOptions extends Partial<Config> {
  /** The JSON of the definition that the server has set as the shape of vehicles without a model. */
  standIn?: string;
}

export interface ConnectOptions extends ClientOptions, ConnectionOptions {
  /** Milliseconds that joining may take; default 10,000. */
  timeout?: number;
}

/** The loaded module. It makes clients, and the terrains that they may share. */
export class Motorpool extends Calls {
  readonly #Socket: typeof WebSocket;

  /** @internal */
  constructor(runtime: Runtime, Socket: typeof WebSocket) {
    super(runtime);
    this.#Socket = Socket;
  }

  /**
   * Joins a server at an https:// URL by WebTransport, or at a wss:// or ws:// one by WebSocket.
   * It resolves once the server has answered the hello, and otherwise rejects with a `ConnectionError`.
   */
  async connect(url: string | URL, options: ConnectOptions = {}): Promise<ConnectedClient> {
    const timeout = whole("timeout", options.timeout ?? defaultTimeout, 1, 2 ** 31);
    const open = () => new Connection(url, options, this.#Socket);
    const client = new ConnectedClient(this.runtime, this.#newHandle(options), open);
    await client.join(timeout);
    return client;
  }

  /** Makes a client with no connection, for a game that has a transport of its own. */
  createClient(options: ClientOptions = {}): Client {
    return new Client(this.runtime, this.#newHandle(options));
  }

  #newHandle({ standIn = "", ...config }: ClientOptions): ClientHandle {
    const given = Object.entries<unknown>(config).filter(([, value]) => value !== undefined);
    return this.newClient({ ...newConfig(), ...Object.fromEntries(given) }, standIn);
  }
}

import { Client } from "./client.js";
import { ConnectedClient } from "./connected.js";
import { Calls } from "./flat/calls.js";
import { refusal, whole } from "./flat/error.js";
import { newConfig, type ClientHandle, type Config } from "./flat/records.js";
import type { Runtime } from "./flat/runtime.js";
import { Connection, type ConnectionOptions } from "./net/connection.js";

const defaultTimeout = 10_000; // ms
const defaultIdleTimeout = 15_000; // ms

export interface ClientOptions extends Partial<Config> {
  /** The JSON of the definition that the server has set as the shape of vehicles without a model. */
  standIn?: string;
}

export interface ConnectOptions extends ClientOptions, ConnectionOptions {
  /** Milliseconds that joining may take; default 10,000. */
  timeout?: number;
  /** Milliseconds after which a server that sends nothing, even when asked, is given up; default 15,000. */
  idleTimeout?: number;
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
    const { timeout = defaultTimeout, idleTimeout = defaultIdleTimeout, token, certificateHash, ...clientOptions } = options;
    whole("timeout", timeout, 1, 2 ** 31);
    whole("idleTimeout", idleTimeout, 1000, 2 ** 31);
    const open = () => new Connection(url, { token, certificateHash }, this.#Socket);
    const client = new ConnectedClient(this.runtime, this.#newHandle(clientOptions), open);
    await client.join(timeout, idleTimeout);
    return client;
  }

  /** Makes a client with no connection, for a game that has a transport of its own. */
  createClient(options: ClientOptions = {}): Client {
    return new Client(this.runtime, this.#newHandle(options));
  }

  #newHandle({ standIn = "", ...config }: ClientOptions): ClientHandle {
    const defaults = newConfig();
    const given = Object.entries<unknown>(config).filter(([, value]) => value !== undefined);
    const unknown = given.find(([name]) => !(name in defaults));
    if (unknown) throw refusal("unknown_name", `there is no option ${JSON.stringify(unknown[0])}`);
    return this.newClient({ ...defaults, ...Object.fromEntries(given) }, standIn);
  }
}

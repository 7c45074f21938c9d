import type { Exports } from "./calls.js";
import { readCast, readHit, statusNames, writeHit } from "./codecs.js";
import { MotorpoolError, refusal } from "./error.js";
import { Memory, type Heap } from "./memory.js";
import { newCast, newHit, type Hit, type Sweep } from "./records.js";
import { wasiImports } from "./wasi.js";

const ok = statusNames.indexOf("ok");
const absent = statusNames.indexOf("absent");
const shortBuffer = statusNames.indexOf("short_buffer");

const noHit: Readonly<Hit> = newHit();

interface ModuleExports extends Exports, Heap {
  _initialize(): void;
  lastError(): number;
}

/** One instance of the wasm module: what comes before and after each call, and what the module calls back. */
export class Runtime {
  exports!: ModuleExports;
  #memory!: Memory;
  /** Why the module has stopped for good. */
  #fault: MotorpoolError | undefined;

  #sweep: Sweep | undefined;
  #sweeping = false;
  readonly #sweepErrors = new WeakMap<Sweep, unknown>();
  readonly #cast = newCast();
  readonly #hit = newHit();

  static async start(module: WebAssembly.Module): Promise<Runtime> {
    const runtime = new Runtime();
    const instance = await WebAssembly.instantiate(module, runtime.#imports());
    runtime.exports = instance.exports as unknown as ModuleExports;
    runtime.exports._initialize();
    runtime.#memory = new Memory(runtime.exports);
    return runtime;
  }

  /** Starts a call, during which the module may run this sweep. */
  begin(sweep?: Sweep): Memory {
    if (this.#fault) throw this.#fault;
    if (this.#sweeping) throw refusal("busy", "a sweep must make no call on a client or a terrain");
    this.#sweep = sweep;
    this.#memory.reset();
    return this.#memory;
  }

  check(status: number): void {
    this.#memory.refresh();
    if (status === ok) return;
    const message = this.exports.lastError() >>> 0;
    this.#memory.refresh();
    throw new MotorpoolError(statusNames[status] ?? "unknown", this.#memory.readTerminatedText(message));
  }

  found(status: number): boolean {
    this.check(status === absent ? ok : status);
    return status === ok;
  }

  /** Makes room for a result that did not fit, and says whether to repeat the call. */
  growsResult(status: number): boolean {
    if (status !== shortBuffer) return false;
    this.#memory.refresh();
    this.#memory.growResult();
    return true;
  }

  /** Throws what a sweep has thrown since this was last called. */
  throwErrorOf(sweep: Sweep | undefined): void {
    if (!sweep || !this.#sweepErrors.has(sweep)) return;
    const error = this.#sweepErrors.get(sweep);
    this.#sweepErrors.delete(sweep);
    throw error;
  }

  #imports(): WebAssembly.Imports {
    const wasi = wasiImports({
      memory: () => this.exports.memory,
      exit: (output) => {
        this.#fault = refusal("internal", `the module has stopped, and must be loaded again: ${output}`);
        throw this.#fault;
      },
    });
    return { wasi_snapshot_preview1: wasi, motorpool: { sweep: this.#runSweep.bind(this) } };
  }

  /** An exception must not unwind through the module, which would leave Go's stack half changed. */
  #runSweep(castAt: number, hitAt: number): void {
    const sweep = this.#sweep;
    if (!sweep) return;
    const memory = this.#memory;
    memory.refresh();
    writeHit(memory, hitAt >>> 0, noHit);
    this.#sweeping = true;
    try {
      sweep(readCast(memory, castAt >>> 0, this.#cast), readHit(memory, hitAt >>> 0, this.#hit));
      writeHit(memory, hitAt >>> 0, this.#hit);
    } catch (error) {
      writeHit(memory, hitAt >>> 0, noHit);
      this.#sweepErrors.set(sweep, error);
    } finally {
      this.#sweeping = false;
    }
  }
}

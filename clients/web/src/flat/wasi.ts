// The part of WASI that Go's runtime calls: clocks, random bytes, and the text of a fatal error. There are no files.

const success = 0;
const badDescriptor = 8;
const realtimeClock = 0;
const vectorSize = 8;

export interface WasiHost {
  memory(): WebAssembly.Memory;
  /** Gets what the module has written, and must throw. */
  exit(output: string): never;
}

export function wasiImports(host: WasiHost): WebAssembly.ModuleImports {
  let output = "";

  let lastView = new DataView(new ArrayBuffer(0));
  const currentView = () => {
    const { buffer } = host.memory();
    if (lastView.buffer !== buffer) lastView = new DataView(buffer);
    return lastView;
  };
  const bytesAt = (address: number, size: number) => new Uint8Array(host.memory().buffer, address >>> 0, size);
  const giveNone = (countAt: number, sizeAt: number) => {
    currentView().setUint32(countAt >>> 0, 0, true);
    currentView().setUint32(sizeAt >>> 0, 0, true);
    return success;
  };

  return {
    args_sizes_get: giveNone,
    args_get: () => success,
    environ_sizes_get: giveNone,
    environ_get: () => success,
    sched_yield: () => success,
    fd_read: () => badDescriptor,
    fd_close: () => badDescriptor,
    fd_fdstat_get: () => badDescriptor,
    fd_fdstat_set_flags: () => badDescriptor,
    fd_prestat_get: () => badDescriptor,
    fd_prestat_dir_name: () => badDescriptor,
    proc_exit: () => host.exit(output),

    clock_time_get(clock: number, _precision: bigint, timeAt: number) {
      const nanoseconds = (clock === realtimeClock ? Date.now() : performance.now()) * 1e6;
      currentView().setUint32(timeAt >>> 0, nanoseconds >>> 0, true);
      currentView().setUint32((timeAt >>> 0) + 4, nanoseconds / 2 ** 32, true);
      return success;
    },

    /** A page cannot sleep, so this wakes at once with no event. */
    poll_oneoff(_subscriptions: number, _events: number, _count: number, eventCountAt: number) {
      currentView().setUint32(eventCountAt >>> 0, 0, true);
      return success;
    },

    random_get(address: number, size: number) {
      crypto.getRandomValues(bytesAt(address, size));
      return success;
    },

    fd_write(_descriptor: number, vectors: number, count: number, writtenAt: number) {
      const view = currentView();
      let written = 0;
      for (let i = 0; i < count; i++) {
        const vector = (vectors >>> 0) + i * vectorSize;
        const bytes = bytesAt(view.getUint32(vector, true), view.getUint32(vector + 4, true));
        output += new TextDecoder().decode(bytes);
        written += bytes.length;
      }
      view.setUint32(writtenAt >>> 0, written, true);
      return success;
    },
  };
}

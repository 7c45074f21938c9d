const maxEntries = 1 << 14;
/** Keeps a key among the integers that engines do not box. */
const keyMask = 2 ** 30 - 1;

interface Entry {
  low: number;
  high: number;
  value: bigint;
}

/** Reads 64-bit ids. Each new bigint is an allocation, so one that was read before is used again. */
export class BigintCache {
  readonly #entries = new Map<number, Entry>();

  read(view: DataView, at: number): bigint {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    const key = (low ^ Math.imul(high, 0x9e3779b1)) & keyMask;
    const entry = this.#entries.get(key);
    if (entry?.low === low && entry.high === high) return entry.value;
    if (this.#entries.size === maxEntries) this.#entries.clear();
    const value = view.getBigUint64(at, true);
    this.#entries.set(key, { low, high, value });
    return value;
  }
}

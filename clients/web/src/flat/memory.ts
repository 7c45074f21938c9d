import { BigintCache } from "./bigints.js";
import { refusal } from "./error.js";
import type { ReusedList } from "./list.js";

// Sizes are in bytes.
const scratchSize = 64 << 10;
const firstCapacity = 64 << 10;
/** Running out of its 4 GiB would end the module, and a terrain takes many times the size of its arguments. */
const maxArgument = 256 << 20;
/** Longer packets are rare, and get a new array each. */
const maxReusedBytes = 512;

const noItems: readonly never[] = Object.freeze([]);
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true }); // keeps a leading U+FEFF

/** The module's exports for lending memory. */
export interface Heap {
  memory: WebAssembly.Memory;
  allocate(size: number): number;
  release(address: number): void;
}

/** The module's memory, as the generated calls use it. A list or a text is an offset from `result`, and then a count. */
export class Memory {
  view = new DataView(new ArrayBuffer(0));
  /** The address of the buffer for results. */
  result: number;
  capacity = firstCapacity;
  /** The address at which a call puts the size of its result. */
  readonly resultSize: number;

  readonly #heap: Heap;
  readonly #bigints = new BigintCache();
  readonly #arraysByLength = new WeakMap<object, Map<number, Uint8Array>>();
  #bytes = new Uint8Array();
  readonly #scratch: number;
  #scratchUsed = 0;
  /** Arguments that did not fit the scratch. */
  readonly #spilled: number[] = [];

  constructor(heap: Heap) {
    this.#heap = heap;
    this.#scratch = this.#allocate(scratchSize);
    this.result = this.#allocate(this.capacity);
    this.resultSize = this.#allocate(4);
  }

  /** Must follow each call into the module: when its memory grows, the old views become empty. */
  refresh(): void {
    if (this.#bytes.length > 0) return;
    this.#bytes = new Uint8Array(this.#heap.memory.buffer);
    this.view = new DataView(this.#heap.memory.buffer);
  }

  /** Frees the arguments of the last call. */
  reset(): void {
    this.#scratchUsed = 0;
    for (let address = this.#spilled.pop(); address !== undefined; address = this.#spilled.pop()) this.#heap.release(address);
    this.refresh();
  }

  /** Makes room for the result that did not fit. */
  growResult(): void {
    this.capacity = 2 * this.view.getUint32(this.resultSize, true);
    this.#heap.release(this.result);
    this.result = this.#allocate(this.capacity);
  }

  /** Returns an address that is aligned for any record, and valid until `reset`. */
  reserve(size: number): number {
    if (this.#scratchUsed + size <= scratchSize) {
      const address = this.#scratch + this.#scratchUsed;
      this.#scratchUsed += (size + 7) & ~7;
      return address;
    }
    if (size > maxArgument) throw refusal("too_large", `an argument has ${size} bytes, and the most is ${maxArgument}`);
    const address = this.#allocate(size);
    this.#spilled.push(address);
    return address;
  }

  encode(text: string): Uint8Array {
    return encoder.encode(text);
  }

  putBytes(bytes: Uint8Array): number {
    const address = this.reserve(lengthOf(bytes));
    this.#bytes.set(bytes, address);
    return address;
  }

  putList<Item>(items: ArrayLike<Item>, itemSize: number, write: (at: number, item: Item) => void): number {
    const address = this.reserve(lengthOf(items) * itemSize);
    for (let i = 0; i < items.length; i++) write(address + i * itemSize, items[i] as Item);
    return address;
  }

  writeInt64(at: number, value: number): void {
    this.view.setUint32(at, value >>> 0, true);
    this.view.setInt32(at + 4, Math.floor(value / 2 ** 32), true);
  }

  readInt64(at: number): number {
    return this.view.getInt32(at + 4, true) * 2 ** 32 + this.view.getUint32(at, true);
  }

  readBigint(at: number): bigint {
    return this.#bigints.read(this.view, at);
  }

  readText(at: number): string {
    return this.#countOf(at) === 0 ? "" : decoder.decode(this.readBytes(at));
  }

  /** Reads text that ends with a zero. */
  readTerminatedText(address: number): string {
    return decoder.decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
  }

  readBytes(at: number): Uint8Array {
    const start = this.#startOf(at);
    return this.#bytes.slice(start, start + this.#countOf(at));
  }

  /** Returns an array that a later read for the same owner may overwrite. */
  readReusedBytes(at: number, owner: object): Uint8Array {
    const count = this.#countOf(at);
    if (count > maxReusedBytes) return this.readBytes(at);
    const start = this.#startOf(at);
    const bytes = this.#arrayFor(owner, count);
    for (let i = 0; i < count; i++) bytes[i] = this.view.getUint8(start + i); // `set` would need a new view
    return bytes;
  }

  readList<Item>(at: number, itemSize: number, read: (memory: Memory, at: number) => Item): readonly Item[] {
    const count = this.#countOf(at);
    if (count === 0) return noItems;
    const start = this.#startOf(at);
    const items: Item[] = [];
    for (let i = 0; i < count; i++) items.push(read(this, start + i * itemSize));
    return items;
  }

  refillList<Item>(at: number, itemSize: number, read: (memory: Memory, at: number, into: Item) => Item, list: ReusedList<Item>): void {
    const start = this.#startOf(at);
    list.resize(this.#countOf(at));
    for (let i = 0; i < list.length; i++) read(this, start + i * itemSize, list.get(i));
  }

  #startOf(list: number): number {
    return this.result + this.view.getUint32(list, true);
  }

  #countOf(list: number): number {
    return this.view.getUint32(list + 4, true);
  }

  #arrayFor(owner: object, length: number): Uint8Array {
    const arrays = this.#arraysByLength.get(owner) ?? new Map<number, Uint8Array>();
    this.#arraysByLength.set(owner, arrays);
    const array = arrays.get(length) ?? new Uint8Array(length);
    arrays.set(length, array);
    return array;
  }

  #allocate(size: number): number {
    const address = this.#heap.allocate(size) >>> 0;
    this.refresh();
    return address;
  }
}

/** Plain JavaScript can pass anything, and an ArrayBuffer would be taken for an empty list. */
function lengthOf(items: ArrayLike<unknown> | null | undefined): number {
  if (items === null || items === undefined) throw refusal("null_pointer", `a list is ${String(items)}`);
  if (typeof items !== "object" || !Number.isInteger(items.length)) throw refusal("invalid", "a list must be an array or a typed array");
  return items.length;
}

import { readFile } from "node:fs/promises";
import Socket from "ws";
import { Runtime } from "./flat/runtime.js";
import { Motorpool } from "./motorpool.js";

export * from "./exports.js";

/** Loads the package's wasm file, or the copy at a path. */
export async function load(wasm: string | URL = new URL("./motorpool.wasm", import.meta.url)): Promise<Motorpool> {
  const module = await WebAssembly.compile(await readFile(wasm));
  return new Motorpool(await Runtime.start(module), Socket as unknown as typeof WebSocket); // Node.js 20 has none of its own
}

import { Runtime } from "./flat/runtime.js";
import { Motorpool } from "./motorpool.js";

export * from "./exports.js";

/** Loads the package's wasm file, or the copy at a URL. It must be served as application/wasm. */
export async function load(wasm: string | URL = new URL("./motorpool.wasm", import.meta.url)): Promise<Motorpool> {
  const module = await WebAssembly.compileStreaming(fetch(wasm));
  return new Motorpool(await Runtime.start(module), WebSocket);
}

import { buffer } from "node:stream/consumers";

// Returns a function that takes the next `count` float32 values of standard input.
export async function readInput() {
  const values = new Float32Array(new Uint8Array(await buffer(process.stdin)).buffer);
  let offset = 0;
  return (count) => values.subarray(offset, (offset += count));
}

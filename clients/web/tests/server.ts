// What clients/demo/with-server and with-session provide.
import { appendFile, readFile } from "node:fs/promises";

export function environment(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run this through "make clients-test"`);
  return value;
}

export const address = environment("MOTORPOOL_ADDRESS");
export const groundObj = await readFile(environment("MOTORPOOL_TERRAIN"), "utf8");
export const session = await readFile(environment("MOTORPOOL_SESSION"));

export async function enterCommand(line: string): Promise<void> {
  await appendFile(environment("MOTORPOOL_CONSOLE"), `${line}\n`);
}

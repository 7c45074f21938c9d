import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { environment } from "./server.js";

/** Starts a server that needs a token, for one test. */
export async function startPrivateServer(t: TestContext) {
  const program = environment("MOTORPOOL_PROGRAM");
  const cwd = mkdtempSync(join(tmpdir(), "motorpool-"));
  execFileSync(program, ["token", "-new", "-key", "token.key"], { cwd });
  const token = execFileSync(program, ["token", "-key", "token.key", "-subject", "alice"], { cwd, encoding: "utf8" }).trim();
  const server = spawn(program, ["serve", "-listen", "127.0.0.1:0", "-token-key", "token.key"], { cwd });
  const stop = () => server.kill("SIGINT");
  server.on("exit", () => rmSync(cwd, { recursive: true }));
  t.after(() => server.kill("SIGKILL"));
  for await (const line of createInterface(server.stderr)) {
    const address = /msg="listening.* address=(\S+)/.exec(line)?.[1];
    if (address) return { address, token, stop };
  }
  throw new Error("the server ended before it listened");
}

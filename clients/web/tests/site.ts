import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { session } from "./server.js";

const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const importMap = '<script type="importmap">{"imports": {"motorpool": "/node_modules/motorpool/dist/index.js"}}</script>';
/** Without these, a page's clock has steps of 0.1 ms. */
const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

async function contentOf(path: string): Promise<string | Buffer> {
  if (path === "/blank.html") return importMap;
  if (path === "/session") return session;
  return readFile(join(process.cwd(), path));
}

/** Serves the working directory on loopback until the process ends, and returns the origin. */
export async function serveSite(): Promise<string> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    contentOf(pathname).then(
      (content) => response.writeHead(200, { ...isolation, "Content-Type": types[extname(pathname)] ?? "application/octet-stream" }).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

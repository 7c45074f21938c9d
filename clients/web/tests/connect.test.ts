import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { load, type CloseReason } from "motorpool";
import { WebSocketServer, type WebSocket } from "ws";

const motorpool = await load();

/** Accepts the token, and then answers the hello with a packet. */
function answerHello(socket: WebSocket, packet: Uint8Array): void {
  socket.send(Buffer.from("ok"));
  socket.once("message", () => {
    socket.send(packet);
  });
}

const servers: [name: string, code: CloseReason, answerToken: (socket: WebSocket) => void][] = [
  ["refuses the token", "unauthorized", (socket) => socket.close(1000, "unauthorized")],
  ["gives a reason that is no name", "closed", (socket) => socket.close(1000, "<b>bye</b>")],
  ["breaks the connection", "lost", (socket) => socket.terminate()],
  ["says nothing", "timeout", () => undefined],
  ["sends text", "malformed", (socket) => socket.send("ok")],
  ["speaks another protocol", "malformed", (socket) => socket.send(Buffer.from("hi"))],
  ["sends a bad packet", "malformed", (socket) => answerHello(socket, new Uint8Array([0xff]))],
];

for (const [name, code, answerToken] of servers) {
  await test(`a server that ${name} gives ${code}`, async (t) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    t.after(() => {
      server.close();
    });
    server.on("connection", (socket) => socket.once("message", answerToken.bind(null, socket)));
    await once(server, "listening");
    const url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await assert.rejects(motorpool.connect(url, { timeout: code === "timeout" ? 100 : 60_000 }), { name: "ConnectionError", code });
  });
}

await test("what cannot work is refused before any connection", async () => {
  await assert.rejects(motorpool.connect("127.0.0.1:7777"), { code: "invalid" });
  await assert.rejects(motorpool.connect("https://server.invalid"), { code: "unsupported" });
  await assert.rejects(motorpool.connect("ws://server.invalid", { token: "secret" }), { code: "unsafe_address" });
  await assert.rejects(motorpool.connect("wss://server.invalid", { token: "x".repeat(4097) }), { code: "too_large" });
});

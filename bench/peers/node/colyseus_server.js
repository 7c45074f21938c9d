// A Colyseus server with one room, in which each client moves a vehicle and is sent those near it.
// Arguments: the address, then the radii of streaming in and out.
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { FIELDS, State, apply, newEntity, newInterest } from "./colyseus_state.js";

const INTEREST_TICKS = 6;
const [host, port] = process.argv[2].split(":");
const { relocate, refresh } = newInterest(...process.argv.slice(3).map(Number));
Encoder.BUFFER_SIZE = 32 << 20;

class Road extends Room {
  state = new State();
  patchRate = 1000 / 30;
  viewers = [];
  ticks = 0;

  onCreate() {
    const motion = new Float32Array(FIELDS);
    const motionBytes = new Uint8Array(motion.buffer);
    this.onMessageBytes(0, (client, bytes) => {
      motionBytes.set(bytes);
      apply(client.userData, motion);
      relocate(client.userData);
    });
  }

  onJoin(client, { motion }) {
    const car = newEntity(motion);
    relocate(car);
    this.state.vehicles.set(String(this.viewers.length), car.vehicle);
    client.userData = car;
    client.view = new StateView();
    this.viewers.push({ car, view: client.view, visible: new Set() });
  }

  onBeforePatch() {
    this.ticks++;
    for (let i = this.ticks % INTEREST_TICKS; i < this.viewers.length; i += INTEREST_TICKS) refresh(this.viewers[i]);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("road", Road);
await server.listen(Number(port), host);
console.log("listening");

// A client's view of the world, and its requests. It knows nothing of sockets.
import { EventEmitter } from 'node:events';
import { decode, encode } from './messages.mjs';
import { ticksBetween } from './types.mjs';

const version = 1;
const now = () => performance.now() >>> 0;

/** Emits each message under its name, once the view has it. */
export class Client extends EventEmitter {
  welcome = null;
  /** By id: the fields of each vehicle's Create, kept up to date. */
  vehicles = new Map();
  #handles = new Map();
  #transmit;
  #lastTick = now();
  #sequence = 0;

  /** transmit(packet, reliable) sends one packet to the server. */
  constructor(transmit) {
    super();
    this.#transmit = transmit;
    this.#send('Hello', { Version: version });
  }

  receive(packet) {
    for (const [name, message] of decode(packet)) {
      this.#apply[name](message, this.vehicles.get(message.Vehicle));
      this.emit(name, message);
    }
  }

  enter(vehicle, seat) {
    this.#send('Enter', { Vehicle: vehicle.ID, Seat: seat });
  }

  requestLease(vehicle) {
    this.#send('LeaseRequest', { Vehicle: vehicle.ID });
  }

  holds(vehicle) {
    return vehicle.Holder === this.welcome.Player;
  }

  /** Call it every welcome.MotionInterval while holding the lease. Send the last one before an exit reliably. */
  drive(vehicle, motion, reliable = false) {
    const tick = now();
    this.#lastTick = ticksBetween(this.#lastTick, tick) > 0 ? tick : (this.#lastTick + 1) >>> 0;
    this.#send('Motion', { ...motion, Vehicle: vehicle.ID, Epoch: vehicle.Epoch, Tick: this.#lastTick }, reliable);
  }

  /** Parts that are left out of the damage count as intact. */
  reportDamage(vehicle, damage) {
    const report = { Vehicle: vehicle.ID, Sequence: ++this.#sequence, Stamp: vehicle.DamageStamp, State: damage };
    this.#send('DamageReport', report);
  }

  exit(vehicle) {
    this.#send('Exit', { Vehicle: vehicle.ID });
  }

  #send(name, message, reliable = true) {
    this.#transmit(encode(name, message), reliable);
  }

  #apply = {
    Welcome: (welcome) => {
      if (welcome.Version !== version) throw new Error(`the server speaks version ${welcome.Version}`);
      this.welcome = welcome;
    },
    Answer: ({ Code }) => {
      if (Code === 'version_mismatch') throw new Error(`the server does not speak version ${version}`);
    },
    Create: (vehicle) => {
      this.vehicles.set(vehicle.ID, vehicle);
      this.#handles.set(vehicle.Handle, vehicle);
    },
    Remove: (_, vehicle) => {
      this.vehicles.delete(vehicle.ID);
      this.#handles.delete(vehicle.Handle);
    },
    Trim: (trim, vehicle) => Object.assign(vehicle, trim),
    Seats: (seats, vehicle) => Object.assign(vehicle, seats),
    Simulation: (simulation, vehicle) => Object.assign(vehicle, simulation),
    Damage: ({ Revision, Stamp, State }, vehicle) => Object.assign(vehicle, { Revision, DamageStamp: Stamp, Damage: State }),
    Authority: (authority, vehicle) => {
      this.#handles.delete(vehicle.Handle);
      this.#handles.set(authority.Handle, Object.assign(vehicle, authority));
    },
    Motion: (motion, vehicle) => {
      if (ticksBetween(vehicle.Tick, motion.Tick) >= 0) Object.assign(vehicle, motion);
    },
    // A game would keep the records, and draw between them. This keeps the newest pose.
    Batch: ({ Records }) => {
      for (const { Handle, Tick, Position, Rotation, Velocity } of Records) {
        const vehicle = this.#handles.get(Handle);
        if (vehicle && ticksBetween(vehicle.Tick, Tick) > 0) Object.assign(vehicle, { Tick, Position, Rotation, Velocity });
      }
    },
  };
}

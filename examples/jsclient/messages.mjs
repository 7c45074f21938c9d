// The messages that this client knows, and their frames. The protocol lets it skip the other kinds.
import { batch } from './batch.mjs';
import { damage, extended, input, lease, motion, occupants, props, stamp, stock, trim, tuning } from './layouts.mjs';
import { Reader, bits, blob, fields, joined, player, scaled, text, u8, u32, varint } from './types.mjs';

const Vehicle = varint;
const Revision = varint;
const Motion = [128, joined(fields({ Vehicle, Epoch: varint, Tick: u32 }), motion)];

export const fromClient = {
  Hello: [1, fields({ Version: varint })],
  Enter: [2, fields({ Vehicle, Seat: u8 })],
  Exit: [3, fields({ Vehicle })],
  LeaseRequest: [4, fields({ Vehicle })],
  DamageReport: [5, extended(fields({ Vehicle, Sequence: varint, Stamp: stamp, State: damage }), 'State')],
  Input: [12, joined(fields({ Vehicle, Epoch: varint, Tick: u32 }), input)],
  Motion,
};

export const fromServer = {
  Welcome: [64, fields({
    Version: varint, Player: player, Tick: u32, MotionInterval: varint, LeaseDuration: varint, MaxPacket: varint,
  })],
  Answer: [65, fields({ Request: text, Code: text, Vehicle, Sequence: varint, Outcome: u8 })],
  Create: [66, extended(joined(
    fields({ ID: varint, Record: text, Appearance: text, Revision }), trim,
    fields({ DamageStamp: stamp, Damage: damage, Seats: varint, Occupants: occupants }), lease,
    fields({ Props: props, Mode: u8, Model: varint }),
  ), 'Damage', stock)],
  Remove: [67, fields({ Vehicle, Reason: u8 })],
  Trim: [68, joined(fields({ Vehicle, Revision }), trim)],
  Damage: [69, extended(fields({ Vehicle, Revision, Stamp: stamp, State: damage }), 'State')],
  Seats: [71, fields({ Vehicle, Revision, Occupants: occupants })],
  Authority: [72, joined(fields({ Vehicle, Reason: u8 }), bits('Snap'), lease)],
  Batch: [73, batch],
  Simulation: [85, fields({ Vehicle, Mode: u8, Seats: varint, Model: varint })],
  Tuning: [89, fields({ Vehicle, Tuning: tuning })],
  Fuel: [90, fields({ Vehicle, Fuel: scaled(u8, 100) })],
  Appearance: [91, fields({ Vehicle, Appearance: text })],
  Motion,
};

/** Gives a packet of one message. */
export function encode(name, message) {
  const [kind, body] = fromClient[name];
  return Buffer.from([kind, ...blob.write(body.write(message))]);
}

const names = new Map(Object.entries(fromServer).map(([name, [kind]]) => [kind, name]));

/** Gives a [name, message] for each known message of a packet, or throws if the packet is cut short. */
export function decode(packet) {
  const reader = new Reader(packet);
  const messages = [];
  do {
    const name = names.get(u8.read(reader));
    const body = new Reader(blob.read(reader));
    if (name) messages.push([name, fromServer[name][1].read(body)]);
  } while (reader.rest.length > 0);
  return messages;
}

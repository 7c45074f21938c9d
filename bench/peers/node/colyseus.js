// A Colyseus room's state, with a StateView for each driver, in the scene that bench/internal/replication writes.
import { Decoder, Encoder, StateView } from "@colyseus/schema";
import { FIELDS, State, apply, newEntity, newInterest } from "./colyseus_state.js";
import { readInput } from "./input.js";

const take = await readInput();
const [drivers, count, frames, timedFrames, interestTicks, watched, streamIn, streamOut] = take(8);

Encoder.BUFFER_SIZE = 32 << 20;
const state = new State();
const encoder = new Encoder(state);
const { relocate, refresh } = newInterest(streamIn, streamOut);

// Returns the bytes sent, and leaves the watched viewers' packets in their inboxes.
function tick(now, refreshAll) {
  viewers.forEach(({ car }) => relocate(car));
  const it = { offset: 0 };
  viewers.forEach((viewer, i) => (refreshAll || (i + now) % interestTicks === 0) && refresh(viewer));
  encoder.encode(it);
  const shared = it.offset;
  let bytes = 0;
  for (const viewer of viewers) {
    const packet = encoder.encodeView(viewer.view, shared, it);
    bytes += packet.length;
    viewer.inbox?.push(packet.slice());
  }
  encoder.discardChanges();
  return bytes;
}

const entities = Array.from({ length: count }, (_, i) => {
  const entity = newEntity(take(FIELDS));
  relocate(entity);
  state.vehicles.set(String(i), entity.vehicle);
  return entity;
});
encoder.discardChanges();
const viewers = entities.slice(0, drivers).map((car, i) => (
  { car, view: new StateView(), visible: new Set(), inbox: i < watched ? [] : undefined }
));

const times = [];
let bytes = 0;
for (let frame = 0, previous = -Infinity; frame < frames; frame++) {
  const [now] = take(1);
  for (const { car } of viewers) apply(car, take(FIELDS));
  const began = process.hrtime.bigint();
  const sent = tick(now, now > previous + 1);
  if (frame >= frames - timedFrames) {
    times.push(Number(process.hrtime.bigint() - began));
    bytes += sent;
  }
  previous = now;
}

const views = viewers.slice(0, watched).map(({ inbox }) => {
  const decoder = new Decoder(new State());
  inbox.forEach((packet) => decoder.decode(packet));
  return Object.fromEntries([...decoder.state.vehicles].map(([id, { x, y, z }]) => [id, { x, y, z }]));
});
console.log(JSON.stringify({ times, bytes, views }));

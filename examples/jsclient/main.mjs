// Joins a server, takes the first free car, drives it for a second, reports a crash and gets out.
import { on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import * as tcp from './tcp.mjs';
import * as websocket from './websocket.mjs';

const [address, portOrToken] = process.argv.slice(2);
const isURL = /^wss?:\/\//.test(address);
if (!isURL && process.argv.length !== 4) {
  console.error('usage: node main.mjs HOST PORT\n       node --experimental-websocket main.mjs ws://HOST:PORT [TOKEN]');
  process.exit(2);
}
const { client, close } = isURL ? websocket.connect(address, portOrToken) : tcp.connect(address, Number(portOrToken));

client.on('Answer', ({ Request, Code }) => {
  if (Code) throw new Error(`${Request} was refused: ${Code}`);
});

/** Waits for the next message of that name that passes the test. */
async function next(name, test) {
  for await (const [message] of on(client, name, { signal: AbortSignal.timeout(30_000) })) {
    if (test(message)) return message;
  }
}
const answer = (request) => next('Answer', ({ Request }) => Request === request);

const car = await next('Create', ({ Mode, Occupants }) => Mode === 0 && Occupants.length === 0);
console.log(`joined as player ${client.welcome.Player}, and found a ${JSON.stringify(car.Record)}`);

client.enter(car, 0);
await answer('enter');
client.requestLease(car);
await next('Authority', () => client.holds(car));
console.log(`driving in epoch ${car.Epoch}`);

// Here a game would run its physics. This goes 10 m along +Z, at 10 m/s.
const { Position: start, Rotation } = car;
const at = (metres) => ({ Position: { ...start, Z: start.Z + metres }, Rotation });
const began = performance.now();
for (let metres = 0; metres < 10 && client.holds(car); metres = (performance.now() - began) / 100) {
  client.drive(car, { ...at(metres), Velocity: { X: 0, Y: 0, Z: 10 }, Drivetrain: { Throttle: 0.5, Gear: 1, OnGround: true } });
  await sleep(client.welcome.MotionInterval);
}

client.reportDamage(car, { Health: 0.6, Lights: 0b11 });
await answer('damage');
console.log(`crashed: health ${car.Damage.Health}`);

client.drive(car, at(10), true);
client.exit(car);
await answer('exit');
console.log(`got out at z = ${car.Position.Z}`);

for (const { Record, Position } of client.vehicles.values()) {
  console.log(`in view: a ${JSON.stringify(Record)} at z = ${Position.Z}`);
}
close();

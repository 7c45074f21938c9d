// The scenarios run in Node.js and in browsers, so they only observe. The tests assert.
import { newControls, type ConnectedClient, type Controls, type EventKind, type Frame, type Motorpool, type TerrainHandle } from "motorpool";

/** Milliseconds that something may take on a busy machine. */
const patience = 60_000;

/** Runs frames until one satisfies `isDone`. */
async function playUntil(client: ConnectedClient, controls: Controls, what: string, isDone: (frame: Frame) => boolean): Promise<Frame> {
  for (const deadline = performance.now() + patience; performance.now() < deadline;) {
    const frame = client.tick(controls);
    if (isDone(frame)) return frame;
    const ended = await Promise.race([client.closed, new Promise<undefined>((resolve) => setTimeout(resolve, 16))]);
    if (ended) throw ended;
  }
  throw new Error(`gave up waiting for ${what}`);
}

function parseGround(motorpool: Motorpool, obj: string): TerrainHandle {
  const numbersAfter = (keyword: string) =>
    obj.split("\n").flatMap((line) => (line.startsWith(`${keyword} `) ? line.split(" ").slice(1).map(Number) : []));
  const corners = numbersAfter("f").map((corner) => corner - 1);
  return motorpool.newMesh(numbersAfter("v"), corners, [], []);
}

async function takeSeat(client: ConnectedClient): Promise<Controls> {
  const controls = newControls();
  const frame = await playUntil(client, controls, "a seat", ({ place }) => place.vehicle !== 0);
  controls.steering.vehicle = frame.place.vehicle;
  return controls;
}

/** Drives until the driver, who predicts, and a second client, who has only the server's word, both see the car 10 m on. */
export async function drive(motorpool: Motorpool, url: string, groundObj: string) {
  const driver = await motorpool.connect(url);
  const witness = await motorpool.connect(url);
  driver.setTerrain(parseGround(motorpool, groundObj));
  const controls = await takeSeat(driver);
  controls.steering.input.accelerate = 1;
  const car = controls.steering.vehicle;
  const events = new Set<EventKind>();
  const hasTravelled = (client: ConnectedClient) => (client.findDrawnVehicle(car)?.position.y ?? 0) > 10;
  const frame = await playUntil(driver, controls, "the car to travel", ({ events: news, prediction }) => {
    for (const { kind } of news) events.add(kind);
    witness.tick();
    return hasTravelled(driver) && hasTravelled(witness) && prediction.checks > 0;
  });
  const seen = {
    transport: driver.transport,
    predicted: frame.prediction.vehicle === car,
    wheels: [...frame.vehicles].find(({ vehicle }) => vehicle === car)?.wheels.length,
    terrainMismatch: events.has("terrain_mismatch"),
  };
  driver.close();
  await playUntil(witness, newControls(), "the driver's car to go", () => !witness.findVehicle(car));
  witness.close();
  return { ...seen, end: (await driver.closed).code };
}

/** Resolves once a client on other ground than the server's has been told so. */
export async function driveOnWrongGround(motorpool: Motorpool, url: string): Promise<void> {
  const client = await motorpool.connect(url);
  client.setTerrain(motorpool.newPlane(0, { id: 0, grip: 0, drag: 0 }));
  await playUntil(client, await takeSeat(client), "a mismatch", ({ events }) => events.some(({ kind }) => kind === "terrain_mismatch"));
  client.close();
}

/** Joins, has the server's console kick this player, and returns the reasons that arrive. */
export async function beKicked(motorpool: Motorpool, url: string, enterCommand: (line: string) => Promise<void>) {
  const client = await motorpool.connect(url);
  const { self } = await playUntil(client, newControls(), "the welcome", (frame) => frame.self !== 0n);
  await enterCommand(`kick ${self}`);
  const { code } = await client.closed;
  const inFrames = [...client.tick().events, ...client.tick().events].flatMap((event) => (event.kind === "disconnected" ? [event.code] : []));
  client.close();
  return { code, inFrames };
}

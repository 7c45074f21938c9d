import { newControls, newSurface, type Client, type Frame, type Motorpool, type Pose, type VehicleId } from "motorpool";

/** The frames in which vehicles are still streaming in. */
const warmUpFrames = 120;
const maxNumbers = 1 << 14;

interface RecordedFrame {
  now: number;
  vehicle: VehicleId;
  accelerate: number;
  right: number;
  packets: Uint8Array[];
  /** The bytes of the numbers that Go drew. */
  poses: Uint8Array;
}

/** Reads the file of clients/demo/with-session. */
export function parseSession(file: Uint8Array): RecordedFrame[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  let offset = 0;
  const skip = (size: number) => (offset += size) - size;
  const integer = () => Number(view.getBigInt64(skip(8), true));
  const float = () => view.getFloat64(skip(8), true);
  const count = () => view.getUint32(skip(4), true);
  const bytes = (size: number) => file.subarray(skip(size), offset);
  const frames: RecordedFrame[] = [];
  while (offset < file.length) {
    frames.push({
      now: integer(),
      vehicle: integer() as VehicleId,
      accelerate: float(),
      right: float(),
      packets: Array.from({ length: count() }, () => bytes(count())),
      poses: bytes(8 * count()),
    });
  }
  return frames;
}

/** Plays a recorded session to a fresh client, and copies out what it draws as a game would. */
export class Replay {
  readonly #motorpool: Motorpool;
  readonly #frames: RecordedFrame[];
  readonly #controls = newControls();
  readonly #drawn = new Float64Array(maxNumbers);
  #drawnCount = 0;
  #client!: Client;

  constructor(motorpool: Motorpool, file: Uint8Array) {
    this.#motorpool = motorpool;
    this.#frames = parseSession(file);
  }

  /** Counts the frames whose poses differ from Go's in any bit. */
  compare() {
    this.#restart();
    const result = { frames: this.#frames.length, differing: 0, mostVehicles: 0, predicted: false };
    for (const recorded of this.#frames) {
      const frame = this.#play(recorded);
      const drawn = new Uint8Array(this.#drawn.buffer, 0, 8 * this.#drawnCount);
      if (drawn.length !== recorded.poses.length || drawn.some((byte, i) => byte !== recorded.poses[i])) result.differing++;
      result.mostVehicles = Math.max(result.mostVehicles, frame.vehicles.length);
      result.predicted ||= frame.prediction.checks > 0;
    }
    this.#client.close();
    return result;
  }

  /** Returns the mean over the steady frames of each one's least time, in milliseconds. */
  time(replays: number): number {
    const least = this.#frames.map(() => Infinity);
    for (let replay = 0; replay < replays; replay++) {
      this.#restart();
      this.#frames.forEach((recorded, i) => {
        const start = performance.now();
        this.#play(recorded);
        least[i] = Math.min(least[i] ?? Infinity, performance.now() - start);
      });
      this.#client.close();
    }
    const steady = least.slice(warmUpFrames);
    return steady.reduce((sum, time) => sum + time) / steady.length;
  }

  warmUp(): void {
    this.#restart();
    for (const recorded of this.#frames.slice(0, warmUpFrames)) this.#play(recorded);
  }

  /** Plays what follows `warmUp`, and returns the number of frames. */
  playSteadyFrames(): number {
    for (let i = warmUpFrames; i < this.#frames.length; i++) this.#play(this.#frames[i] as RecordedFrame);
    return this.#frames.length - warmUpFrames;
  }

  #restart(): void {
    this.#client = this.#motorpool.createClient({ manualClock: true });
    this.#client.setTerrain(this.#motorpool.newPlane(0, newSurface()));
  }

  #play(recorded: RecordedFrame): Frame {
    const { steering } = this.#controls;
    steering.vehicle = recorded.vehicle;
    steering.input.accelerate = recorded.accelerate;
    steering.input.right = recorded.right;
    this.#client.setTime(recorded.now);
    for (let i = 0; i < recorded.packets.length; i++) this.#client.receive(recorded.packets[i] as Uint8Array);
    const frame = this.#client.tick(this.#controls);
    this.#drawnCount = 0;
    for (let i = 0; i < frame.vehicles.length; i++) {
      const vehicle = frame.vehicles.get(i);
      this.#drawn[this.#drawnCount++] = vehicle.vehicle;
      this.#draw(vehicle);
      for (let j = 0; j < vehicle.wheels.length; j++) this.#draw(vehicle.wheels.get(j).hub);
    }
    return frame;
  }

  #draw({ position, rotation }: Pose): void {
    const drawn = this.#drawn;
    drawn[this.#drawnCount++] = position.x;
    drawn[this.#drawnCount++] = position.y;
    drawn[this.#drawnCount++] = position.z;
    drawn[this.#drawnCount++] = rotation.x;
    drawn[this.#drawnCount++] = rotation.y;
    drawn[this.#drawnCount++] = rotation.z;
    drawn[this.#drawnCount++] = rotation.w;
  }
}

// A Batch: the motion of many vehicles, packed by the bit. Only a server writes one.
import { idle, still } from './layouts.mjs';
import { converted, i16, list, u32, xyz } from './types.mjs';

const clamp = (value, bound) => Math.max(-bound, Math.min(value, bound));
const axes = (axis) => ({ X: axis(0, 'X'), Y: axis(1, 'Y'), Z: axis(2, 'Z') });

/** One record, as a little-endian number. */
class Packed {
  constructor(reader) {
    this.detailed = Boolean(reader.rest[3] & 8);
    this.number = reader.take(this.detailed ? 41 : 25).reduceRight((sum, byte) => sum << 8n | BigInt(byte), 0n);
  }

  unsigned = (first, width) => Number(BigInt.asUintN(width, this.number >> BigInt(first)));
  signed = (first, width) => Number(BigInt.asIntN(width, this.number >> BigInt(first)));
  flag = (bit) => this.unsigned(bit, 1) === 1;

  root(first, width, bound) {
    const s = Math.max(this.signed(first, width) / (2 ** (width - 1) - 1), -1);
    return s * Math.abs(s) * bound;
  }
}

function position(packed, origin) {
  return axes((i, name) => {
    const low = packed.unsigned(32 + 18 * i, 18);
    const o = origin[name] * 128;
    const steps = packed.detailed ? packed.signed(200 + 10 * i, 10) * 2 ** 18 + low : o + ((low - o) << 14 >> 14);
    return clamp(steps / 128, 1e6);
  });
}

function rotation(packed) {
  const largest = packed.unsigned(96, 2);
  const q = [0, 0, 0, 0];
  for (const i of [0, 1, 2]) q[(largest + 1 + i) % 4] = packed.signed(98 + 11 * i, 11) / (1023 * Math.SQRT2);
  q[largest] = Math.sqrt(Math.max(0, 1 - Math.hypot(...q) ** 2));
  const [X, Y, Z, W] = q.map((component) => component / Math.hypot(...q));
  return { X, Y, Z, W };
}

const drivetrain = (packed) => ({
  Burnout: packed.flag(28), Reversing: packed.flag(29), OnGround: packed.flag(30), Horn: packed.flag(31),
  ...idle,
  RPM: (packed.unsigned(86, 10) / 1023) ** 2 * 65000,
  Steering: clamp(packed.signed(143, 7) / 60, 1),
  Throttle: clamp(packed.unsigned(150, 5) / 30, 1),
  Brake: clamp(packed.unsigned(155, 5) / 30, 1),
  ...(packed.detailed && {
    Gear: clamp(packed.signed(264, 6), 31),
    MaxRPM: clamp(packed.unsigned(270, 13) * 10, 65000),
    Speed: packed.root(283, 13, 2000),
    WheelPhase: packed.unsigned(296, 8) / 256 * 2 * Math.PI,
    LongitudinalLoad: packed.root(304, 12, 1000),
    LateralLoad: packed.root(316, 12, 1000),
  }),
});

const record = (packed, tick, origin) => ({
  Handle: packed.unsigned(0, 27),
  Detailed: packed.detailed,
  Tick: (tick - ((tick - packed.unsigned(131, 12)) & 4095)) >>> 0,
  Position: position(packed, origin),
  Rotation: rotation(packed),
  Velocity: axes((i) => packed.root(160 + 13 * i, 13, 2000)),
  Spin: packed.detailed ? axes((i) => packed.root(230 + 11 * i, 11, 250)) : still.Spin,
  Drivetrain: drivetrain(packed),
});

export const batch = {
  read(reader) {
    const Tick = u32.read(reader);
    const Origin = xyz(converted(i16, (steps) => steps * 64)).read(reader);
    const Records = list({ read: () => record(new Packed(reader), Tick, Origin) }).read(reader);
    return { Tick, Origin, Records };
  },
};

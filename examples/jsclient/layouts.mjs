// The layouts that several messages share.
import {
  bits, converted, f32, fields, i8, i16, i32, joined, list, player, scaled, text, u8, u16, u32, varint, xyz,
} from './types.mjs';

const zero = { X: 0, Y: 0, Z: 0 };
export const still = { Velocity: zero, Spin: zero };
export const idle = {
  Steering: 0, Throttle: 0, Brake: 0, Gear: 0, RPM: 0, MaxRPM: 0, WheelPhase: 0, Speed: 0,
  LongitudinalLoad: 0, LateralLoad: 0,
};

const part = scaled(i16, 32000);
const pose = fields({ Position: xyz(scaled(i32, 1000)), Rotation: fields({ X: part, Y: part, Z: part, W: part }) });
const motionBits = bits('Burnout', 'Reversing', 'OnGround', 'Horn', 'moves', 'runs');
const movement = fields({ Velocity: xyz(f32), Spin: xyz(f32) });
const turn = converted(u16, (steps) => steps, (steps) => steps & 0xffff);
const running = fields({
  Steering: scaled(i8, 100), Throttle: scaled(u8, 200), Brake: scaled(u8, 200), Gear: i8,
  RPM: scaled(u16, 1), MaxRPM: scaled(u16, 1), WheelPhase: scaled(turn, 65536 / (2 * Math.PI)),
  Speed: f32, LongitudinalLoad: f32, LateralLoad: f32,
});

export const motion = {
  read(reader) {
    const where = pose.read(reader);
    const { moves, runs, ...flags } = motionBits.read(reader);
    return {
      ...where,
      ...(moves ? movement.read(reader) : still),
      Drivetrain: { ...flags, ...(runs ? running.read(reader) : idle) },
    };
  },
  write(value) {
    const moving = movement.write({ ...still, ...value });
    const engine = running.write({ ...idle, ...value.Drivetrain });
    const moves = moving.some(Boolean);
    const runs = engine.some(Boolean);
    return [
      ...pose.write(value), ...motionBits.write({ ...value.Drivetrain, moves, runs }),
      ...(moves ? moving : []), ...(runs ? engine : []),
    ];
  },
};

export const intact = { Health: 1, Body: Array(30).fill(0), Glass: 0, Lights: 0, Tires: 0 };
export const stamp = fields({ Repairs: varint, Healed: varint });

const damageBits = bits('Destroyed', 'Exploded', 'hurt', 'bent', 'broken', 'extended');
const health = scaled(u16, 10000);
const depth = scaled(u8, 200);
const breakage = fields({ Glass: varint, Lights: varint, Tires: u8 });

/** A damage layout, after its stamp. Wrap the message that holds it in `extended`. */
export const damage = {
  read(reader) {
    const { hurt, bent, broken, ...flags } = damageBits.read(reader);
    const Health = hurt ? health.read(reader) : 1;
    const cells = bent ? u32.read(reader) : 0;
    const Body = intact.Body.map((_, cell) => (cells >> cell & 1 ? depth.read(reader) : 0));
    return { ...intact, ...flags, Health, Body, ...(broken && breakage.read(reader)) };
  },
  write(observed) {
    const value = { ...intact, ...observed };
    const depths = value.Body.flatMap(depth.write);
    const cells = depths.reduce((mask, steps, cell) => mask | (steps > 0) << cell, 0);
    const hurt = value.Health < 1;
    const Tires = value.Tires % 16;
    const broken = value.Glass || value.Lights || Tires;
    return [
      ...damageBits.write({ ...value, hurt, bent: cells, broken, extended: value.Tires >= 16 }),
      ...(hurt ? health.write(value.Health > 0 ? Math.max(value.Health, 0.0001) : 0) : []),
      ...(cells ? [...u32.write(cells), ...depths.filter(Boolean)] : []),
      ...(broken ? breakage.write({ ...value, Tires }) : []),
    ];
  },
};

const extraBits = bits('moreTires', 'tuned', 'fuelUsed');
const tuningBits = bits('Immobilized', 'torque', 'grip', 'topSpeed');
const untuned = { TorqueScale: 1, GripScale: 1, TopSpeedScale: 1, Immobilized: false };

export const tuning = {
  read(reader) {
    const { Immobilized, torque, grip, topSpeed } = tuningBits.read(reader);
    const scale = (present) => (present ? scaled(u16, 1000).read(reader) : 1);
    return { Immobilized, TorqueScale: scale(torque), GripScale: scale(grip), TopSpeedScale: scale(topSpeed) };
  },
};

/** What a Create has unless it says otherwise. */
export const stock = { Tuning: untuned, Fuel: 1 };

/** A message with a damage layout under a key, and the fields that may end it. A number holds the first 53 tyres. */
export const extended = (body, key, defaults = {}) => ({
  read(reader) {
    const message = { ...defaults, ...body.read(reader) };
    const { extended: hasExtras, ...state } = message[key];
    const { moreTires, tuned, fuelUsed } = hasExtras ? extraBits.read(reader) : {};
    if (moreTires) state.Tires += 16 * varint.read(reader);
    if (tuned) message.Tuning = tuning.read(reader);
    if (fuelUsed) message.Fuel = scaled(u8, 100).read(reader);
    return { ...message, [key]: state };
  },
  write(message) {
    const later = Math.floor((message[key].Tires ?? 0) / 16);
    return [...body.write(message), ...(later ? [...extraBits.write({ moreTires: true }), ...varint.write(later)] : [])];
  },
});

const colour = fields({ R: u8, G: u8, B: u8 });
const switches = fields({
  Flags: varint, Primary: colour, Secondary: colour, Doors: u8, Windows: u8, ElectricsStamp: varint,
});
const filter = fields({ Group: u8, Ignores: u32 });
const hasFilter = 1 << 15;
export const trim = {
  read(reader) {
    const { Flags, ...rest } = switches.read(reader);
    const Collision = Flags & hasFilter ? filter.read(reader) : { Group: 0, Ignores: 0 };
    return { Flags: Flags & ~hasFilter, ...rest, Collision };
  },
  write({ Flags, Collision, ...rest }) {
    if (!Collision?.Group && !Collision?.Ignores) return switches.write({ Flags, ...rest });
    return [...switches.write({ Flags: Flags | hasFilter, ...rest }), ...filter.write(Collision)];
  },
};

export const occupants = list(fields({ Seat: u8, Player: player }));

/** The start of an epoch, as a Create and an Authority both give it. */
export const lease = joined(fields({ Holder: player, Epoch: varint, Handle: u32, Tick: u32 }), motion);

/** This client takes values as text. A game that keeps other bytes in them would read a blob. */
export const props = converted(
  list(fields({ key: text, value: text })),
  (pairs) => Object.fromEntries(pairs.map(({ key, value }) => [key, value])),
  (object) => Object.entries(object).map(([key, value]) => ({ key, value })),
);

const stick = scaled(i8, 100);
const changes = list(joined(fields({ Step: u32, Accelerate: stick, Right: stick, Lift: stick }), bits('Jump', 'Horn'), fields({ Presses: i8 })));
const inputHead = joined(bits('Predicts', 'Timed', 'Braking'), fields({ First: varint, Changes: changes }));

/** The controls of a vehicle that the server simulates. Only a client sends them. */
export const input = {
  write(message) {
    const brakes = message.Changes.flatMap(({ Brake = 0 }) => scaled(u8, 100).write(Brake));
    const Braking = brakes.some((brake) => brake > 0);
    return [...inputHead.write({ ...message, Braking }), ...(Braking ? brakes : [])];
  },
};

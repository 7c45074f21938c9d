// The protocol's basic types. Each is a pair: read(reader) gives a value, and write(value) gives an array of bytes.

export class Reader {
  constructor(bytes) {
    this.rest = bytes;
  }

  take(count) {
    if (count > this.rest.length) throw new RangeError('the packet is cut short');
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }
}

/** A type that travels as another. */
export const converted = (type, fromWire, toWire) => ({
  read: (reader) => fromWire(type.read(reader)),
  write: (value) => type.write(toWire(value)),
});

const fixed = (name, size) => ({
  read: (reader) => reader.take(size)[`read${name}`](),
  write(value) {
    if (!Number.isFinite(value)) throw new RangeError(`${value} is not a finite number`);
    const bytes = Buffer.alloc(size);
    bytes[`write${name}`](value);
    return [...bytes];
  },
});

export const u8 = fixed('UInt8', 1);
export const u16 = fixed('UInt16LE', 2);
export const u32 = fixed('UInt32LE', 4);
export const i8 = fixed('Int8', 1);
export const i16 = fixed('Int16LE', 2);
export const i32 = fixed('Int32LE', 4);
export const f32 = fixed('FloatLE', 4);

/** A varint as a BigInt, for a player's id, which may use all 64 bits. */
export const player = {
  read(reader) {
    let value = 0n;
    for (let shift = 0n; shift < 64n; shift += 7n) {
      const byte = u8.read(reader);
      value |= BigInt(byte & 127) << shift;
      if (byte < 128 && value < 2n ** 64n) return value;
    }
    throw new RangeError('a varint has more than 64 bits');
  },
  write: (value) => (value < 128n ? [Number(value)] : [Number(value & 127n) | 128, ...player.write(value >> 7n)]),
};

export const varint = converted(player, Number, BigInt);

export const blob = {
  read: (reader) => reader.take(varint.read(reader)),
  write: (bytes) => [...varint.write(bytes.length), ...bytes],
};

export const text = converted(blob, String, Buffer.from);

function roundTiesToEven(x) {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 ? rounded - 1 : rounded;
}

/** T/n. */
export const scaled = (type, n) => converted(type, (steps) => steps / n, (value) => roundTiesToEven(value * n));

export const bits = (...names) => converted(
  u8,
  (byte) => Object.fromEntries(names.map((name, i) => [name, Boolean(byte >> i & 1)])),
  (flags) => names.reduce((byte, name, i) => byte | Boolean(flags[name]) << i, 0),
);

/** Named fields, in order. */
export const fields = (types) => ({
  read: (reader) => Object.fromEntries(Object.entries(types).map(([name, type]) => [name, type.read(reader)])),
  write: (value) => Object.entries(types).flatMap(([name, type]) => type.write(value[name])),
});

/** Several groups of fields, in order, as one object. */
export const joined = (...groups) => ({
  read: (reader) => Object.assign({}, ...groups.map((group) => group.read(reader))),
  write: (value) => groups.flatMap((group) => group.write(value)),
});

export const list = (type) => ({
  read: (reader) => Array.from({ length: varint.read(reader) }, () => type.read(reader)),
  write: (items) => [...varint.write(items.length), ...items.flatMap((item) => type.write(item))],
});

export const xyz = (type) => fields({ X: type, Y: type, Z: type });

/** The milliseconds from one tick to another. Ticks wrap. */
export const ticksBetween = (from, to) => (to - from) | 0;

import type { Status } from "./records.js";

/** A call that was refused, and so changed nothing. */
export class MotorpoolError extends Error {
  override readonly name = "MotorpoolError";

  constructor(
    readonly code: Status,
    message: string,
  ) {
    super(message);
  }
}

export function refusal(code: Status, detail: string): MotorpoolError {
  return new MotorpoolError(code, `${code}: ${detail}`);
}

/** Returns an integer that is at least `min` and below `limit`. */
export function whole(name: string, value: number, min: number, limit: number): number {
  if (Number.isInteger(value) && value >= min && value < limit) return value;
  throw refusal("out_of_range", `${name} is ${String(value)}, and must be a whole number in ${min}..${limit - 1}`);
}

/** Returns a bigint that has at most 64 bits, and no sign. */
export function unsigned64(name: string, value: unknown): bigint {
  if (typeof value === "bigint" && value >= 0n && value <= 0xffff_ffff_ffff_ffffn) return value;
  throw refusal("out_of_range", `${name} is the ${typeof value} ${String(value)}, and must be a bigint in 0..2 ** 64 - 1`);
}

/** Returns the number of one of an enum's names. */
export function numberOf<Name extends string>(name: string, value: Name, names: readonly Name[]): number {
  const index = names.indexOf(value);
  if (index >= 0) return index;
  throw refusal("unknown_name", `${name} is ${JSON.stringify(value)}, and must be one of ${names.join(", ")}`);
}

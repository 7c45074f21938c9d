// What the package exports in browsers and in Node.js alike.
export type { Client } from "./client.js";
export type { ConnectedClient } from "./connected.js";
export { MotorpoolError } from "./flat/error.js";
export type { ReusedList } from "./flat/list.js";
export * from "./flat/records.js";
export type { ClientOptions, ConnectOptions, Motorpool } from "./motorpool.js";
export type { Transport } from "./net/connection.js";
export { ConnectionError, type CloseReason } from "./net/errors.js";

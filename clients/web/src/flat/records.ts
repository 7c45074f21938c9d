// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

import { ReusedList } from "./list.js";

declare const brand: unique symbol;

/**
 * The game's own test of a cast against its static world. It is given a hit that is all zero, and fills it in if the
 * cast meets something. Both objects are reused, and it must make no call on a client or a terrain.
 */
export type Sweep = (cast: Readonly<Cast>, hit: Hit) => void;

/** Where a shot meets a person. */
export type BodyPart =
  | "none"
  | "head"
  | "torso"
  | "legs";

/** One of the two ways that a transport carries packets. */
export type Channel =
  /** every packet arrives, once and in order */
  | "reliable"
  /** a packet may be lost, repeated or reordered */
  | "unreliable";

/**
 * Names one player's view of a world. 0 is none, and none is ever reused.
 * Any thread may use a client, but a call is refused as busy while another on the same client has not returned.
 */
export type ClientHandle = number & { readonly [brand]: "ClientHandle" };
export const noClientHandle = 0 as ClientHandle;

/** A set of doors, or of the windows in the first four. */
export type Doors = number;
export const Doors = {
  frontLeft: 1,
  frontRight: 2,
  backLeft: 4,
  backRight: 8,
  trunk: 16,
  hood: 32,
  allWindows: 15,
  allDoors: 63,
} as const;

/** A way of moving. */
export type DriveKind =
  | "none"
  | "helicopter"
  | "plane"
  | "rocket"
  | "hover"
  | "wheels"
  | "boat";

/** A span of time, in nanoseconds. */
export type Duration = number;

/** Says which record an event has. */
export type EventKind =
  | "welcomed"
  | "refused"
  | "unmount"
  | "custom"
  | "vehicle_created"
  | "vehicle_removed"
  | "vehicle_trim_changed"
  | "vehicle_engine_changed"
  | "vehicle_damage_changed"
  | "vehicle_prop_changed"
  | "vehicle_exploded"
  | "vehicle_seats_changed"
  | "vehicle_authority_changed"
  | "vehicle_simulation_changed"
  | "vehicle_tuning_changed"
  | "vehicle_fuel_changed"
  | "vehicle_appearance_changed"
  | "vehicle_gear_changed"
  | "vehicle_horn_changed"
  | "vehicle_attached"
  | "vehicle_detached"
  | "placed"
  | "viewpoint_changed"
  | "player_created"
  | "player_removed"
  | "player_prop_changed"
  | "player_stats_changed"
  | "player_phase_changed"
  | "player_flags_changed"
  | "respawning"
  | "damaged"
  | "hit_confirmed"
  | "player_damaged"
  | "shot_traced"
  | "terrain_mismatch"
  | "disconnected";

/** Tells terrains apart. */
export type Fingerprint = bigint & { readonly [brand]: "Fingerprint" };
export const noFingerprint = 0n as Fingerprint;

/** A time, in nanoseconds since its clock's origin. */
export type Instant = number;

/** How a joint lets its vehicles move. */
export type JointKind =
  /** holds the anchors together */
  | "ball"
  /** also lets B turn only about Axis */
  | "hinge"
  /** also lets it not turn at all */
  | "fixed"
  /** holds the anchors within Length of each other */
  | "rope";

/** A set of a player's switches. Bits that this version does not know are kept. */
export type LifeFlags = number;
export const LifeFlags = {
  ghosted: 1,
  frozen: 2,
  invisible: 4,
  fallShield: 8,
} as const;

/** Says who moves a vehicle. */
export type Mode =
  /** the lease holder's game */
  | "client"
  /** the world's physics, from the driver's input or the owner's */
  | "server"
  /** the owner, through Editor.Supply */
  | "host";

/** A stage of a player's life. */
export type Phase =
  | "alive"
  /** until the host revives or respawns */
  | "dead"
  /** until the client confirms, or the timeout */
  | "revive_pending"
  /** likewise */
  | "respawn_pending"
  /** alive and immune, for the grace time */
  | "recovering";

/** Names a player, with any of its 64 bits. 0 is nobody. */
export type PlayerId = bigint & { readonly [brand]: "PlayerId" };
export const noPlayerId = 0n as PlayerId;

/** Says why a seat, a lease, a player or a vehicle came or went. */
export type Reason =
  | "none"
  /** the player asked for the seat or the lease */
  | "request"
  /** the player got out */
  | "exit"
  /** the player took another seat */
  | "seat_change"
  /** the player died or respawned */
  | "death"
  /** the player left the world */
  | "disconnect"
  /** the host moved the player alone */
  | "moved"
  /** the lease ran out */
  | "timeout"
  /** the owner moved the vehicle */
  | "teleport"
  /** the holder reported a jump */
  | "implausible"
  /** the vehicle became a wreck */
  | "destroyed"
  /** the owner removed the vehicle */
  | "removed"
  /** the vehicle went with its owner */
  | "owner_closed"
  /** the vehicle left a client's view */
  | "streamed_out"
  /** the owner seated or ejected the player, or gave or took the lease */
  | "owner"
  /** the player came back to a held seat */
  | "reconnect"
  /** the holder of an assigned lease went too far */
  | "strayed"
  /** the vehicle's time to live ran out */
  | "expired"
  /** the vehicle was empty and unseen for too long */
  | "abandoned"
  /** the owner changed the mode or the physics */
  | "simulation"
  /** the vehicle was attached to another */
  | "attached"
  /** its joint was pulled beyond the breaking force */
  | "broken";

/** A place in a vehicle, counted from 0. Only the first one drives. */
export type Seat = number;
export const Seat = {
  driver: 0,
  frontPassenger: 1,
  rearLeft: 2,
  rearRight: 3,
} as const;

/** How a person's body is held. */
export type Stance =
  | "standing"
  | "crouching"
  | "prone"
  | "seated";

/** Says how a call went. Whatever was refused has changed nothing. */
export type Status =
  | "ok"
  /** what a Find call looked for is not in view */
  | "absent"
  /** freed, never issued, or of another kind */
  | "stale_handle"
  | "null_pointer"
  /** make it as large as the size says, and repeat the call */
  | "short_buffer"
  /** another call on the same handle has not returned */
  | "busy"
  /** a fault of the library; free the client */
  | "internal"
  /** a refusal that has no number in this version */
  | "unknown"
  /** NaN or infinity */
  | "not_finite"
  /** beyond the field's bounds */
  | "out_of_range"
  /** not a unit quaternion */
  | "bad_rotation"
  /** in range, but meaningless or at odds with another field */
  | "invalid"
  /** no such seat, door, zone, pane or scope */
  | "unknown_name"
  /** asked for from inside a veto or another callback */
  | "in_callback"
  /** the events must be drained first */
  | "events_full"
  /** a configured count is used up */
  | "limit_reached"
  | "unknown_player"
  | "unknown_vehicle"
  | "already_joined"
  | "duplicate_key"
  | "not_owner"
  | "owner_closed"
  | "wrong_bucket"
  | "too_far"
  | "dead"
  /** by the host's callback */
  | "vetoed"
  /** by the host's configuration */
  | "disabled"
  | "no_such_seat"
  | "seat_taken"
  | "locked"
  | "destroyed"
  | "locked_in"
  | "occupied"
  | "not_seated"
  /** only a player on foot can do this */
  | "seated"
  | "occupancy_mismatch"
  | "not_driver"
  | "not_holder"
  /** somebody else moves the vehicle */
  | "wrong_mode"
  | "not_viewer"
  /** sent before the sender's lease ended; networks cause this */
  | "stale_epoch"
  /** repeated or overtaken; networks cause this */
  | "stale_tick"
  | "clock_ahead"
  | "too_fast"
  | "implausible_jump"
  | "invulnerable"
  | "malformed"
  | "too_large"
  | "rate_limited"
  | "version_mismatch"
  | "hello_required"
  | "too_slow"
  /** the vehicle moves with the one that it hangs from */
  | "attached"
  | "not_attached"
  /** a vehicle would hang from itself */
  | "cycle"
  /** a driver may not hitch or unhitch this one */
  | "not_hitchable"
  /** a member's pose is not one that its joint allows */
  | "hitch_open"
  /** an amount below 0, such as a client's attempt at a refill */
  | "negative"
  | "not_dead"
  /** no revive or respawn waits to be confirmed */
  | "not_pending"
  /** a revive or respawn waits to be confirmed */
  | "transition_in_progress"
  /** meant for another life; networks cause this */
  | "stale_life"
  /** repeated or overtaken; networks cause this */
  | "stale_sequence"
  /** sent before the host overwrote the pool; networks cause this */
  | "stale_revision"
  | "recovering"
  | "god_mode"
  | "friendly_fire"
  | "fall_shield"
  | "guest"
  | "frozen";

/** Names ground, walls or water, which clients and threads may share. 0 is none, and none is ever reused. */
export type TerrainHandle = number & { readonly [brand]: "TerrainHandle" };
export const noTerrainHandle = 0 as TerrainHandle;

/** Has one bit for each flat tyre, in the order of the wheels. */
export type Tires = bigint;
export const Tires = {
  allTires: 18446744073709551615n,
} as const;

/** Says which axis of the world points at the sky. */
export type Up =
  /** heading 0 faces +Z */
  | "y_up"
  /** heading 0 faces +Y */
  | "z_up";

/** A set of a vehicle's switches. */
export type VehicleFlags = number;
export const VehicleFlags = {
  engineOn: 1,
  locked: 2,
  /** mirrors the damage state */
  destroyed: 4,
  /** likewise */
  exploded: 8,
  invulnerable: 16,
  immortal: 32,
  lightsOn: 64,
  highBeams: 128,
  sirenOn: 256,
  /** parked, it stays where it is: nothing pushes it, and it needs no ground */
  pinned: 512,
  /** Are the flags that a lease holder reports, and that the end of a lease clears. */
  electrics: 449,
  /** Holds every flag. */
  allFlags: 1023,
} as const;

/** Names a vehicle. It is never reused, and is below 2^53. 0 is none. */
export type VehicleId = number & { readonly [brand]: "VehicleId" };
export const noVehicleId = 0 as VehicleId;

/** A box of cells in a block world. Cell (0, 0, 0) reaches from the origin to one block's size along each axis. */
export interface BlockRange {
  /** of its first cell */
  x: number;
  /** of its first cell */
  y: number;
  /** of its first cell */
  z: number;
  countX: number;
  countY: number;
  countZ: number;
}

export function newBlockRange(): BlockRange {
  return { x: 0, y: 0, z: 0, countX: 0, countY: 0, countZ: 0 };
}

/** A kind of ground, such as gravel or mud. All zero is dry tarmac. */
export interface Surface {
  id: number;
  grip: number;
  /** rolling drag beyond tarmac's, as a share of a wheel's load: mud has about 0.15. It is held to 0..1 */
  drag: number;
}

export function newSurface(): Surface {
  return { id: 0, grip: 0, drag: 0 };
}

/** One kind of cell of a block world. All zero is air. */
export interface Block {
  /** the whole cell */
  solid: boolean;
  /** not loaded: a prediction that reaches it waits until it is */
  unknown: boolean;
  surface: Surface;
  /** the share of its height that holds water, 0..1 */
  water: number;
}

export function newBlock(): Block {
  return { solid: false, unknown: false, surface: newSurface(), water: 0 };
}

/** A point or a direction. A vehicle's own frame is +Z forward, +Y up and +X left. */
export interface Vec {
  x: number;
  y: number;
  z: number;
}

export function newVec(): Vec {
  return { x: 0, y: 0, z: 0 };
}

/** The space between two corners, with faces along the axes. */
export interface Box {
  min: Vec;
  max: Vec;
}

export function newBox(): Box {
  return { min: newVec(), max: newVec() };
}

/** A solid part of one kind of cell, such as a slab or a step. */
export interface BlockPart {
  /** the index in the palette */
  block: number;
  /** in 0..1 along each axis */
  box: Box;
}

export function newBlockPart(): BlockPart {
  return { block: 0, box: newBox() };
}

/** A ray, or a sphere or capsule whose centre moves along one. */
export interface Cast {
  origin: Vec;
  /** of any length but 0 */
  direction: Vec;
  /** m, at most 100 km */
  reach: number;
  /** m, at most 10; 0 for a ray */
  radius: number;
  /** m from a capsule's centre to the centre of one end; zero for a sphere */
  halfAxis: Vec;
}

export function newCast(): Cast {
  return { origin: newVec(), direction: newVec(), reach: 0, radius: 0, halfAxis: newVec() };
}

/** The first thing that a cast meets. */
export interface Hit {
  found: boolean;
  /** the cast stopped a little short of terrain that is not loaded */
  unknown: boolean;
  /** the terrain's */
  surface: number;
  /** m */
  point: Vec;
  /** out of what was hit */
  normal: Vec;
  /** m that the cast went */
  distance: number;
}

export function newHit(): Hit {
  return { found: false, unknown: false, surface: 0, point: newVec(), normal: newVec(), distance: 0 };
}

/** A place on a model, in its own frame. */
export interface ModelHit {
  point: Vec;
  normal: Vec;
  /** m that the cast went */
  distance: number;
  onWheel: boolean;
  /** the index in Model.Wheels, if OnWheel */
  wheel: number;
}

export function newModelHit(): ModelHit {
  return { point: newVec(), normal: newVec(), distance: 0, onWheel: false, wheel: 0 };
}

/** Sets up a client. A zero field takes its default. */
export interface Config {
  /** that remote vehicles are drawn in the past; default 75 ms */
  minDelay: Duration;
  /** default 180 ms, and more for a vehicle that is sent less often */
  maxDelay: Duration;
  /** past the newest sample, before a vehicle holds; default 180 ms, and more likewise */
  maxExtrapolation: Duration;
  /** m, which turns speed into wheel phase; default 0.35 */
  wheelRadius: number;
  /** that may wait for a frame before packets are refused; default 262,144 */
  maxEvents: number;
  /** the time is what `setTime` gives, and not the system's */
  manualClock: boolean;
  /** frames leave out the wheels, for a game that places its own */
  noWheels: boolean;
}

export function newConfig(): Config {
  return {
    minDelay: 0,
    maxDelay: 0,
    maxExtrapolation: 0,
    wheelRadius: 0,
    maxEvents: 0,
    manualClock: false,
    noWheels: false,
  };
}

/** Something that happened. Its kind says which record it has. */
export type FrameEvent =
  | Welcomed
  | Refused
  | Unmount
  | Custom
  | VehicleCreated
  | VehicleRemoved
  | VehicleTrimChanged
  | VehicleEngineChanged
  | VehicleDamageChanged
  | VehiclePropChanged
  | VehicleExploded
  | VehicleSeatsChanged
  | VehicleAuthorityChanged
  | VehicleSimulationChanged
  | VehicleTuningChanged
  | VehicleFuelChanged
  | VehicleAppearanceChanged
  | VehicleGearChanged
  | VehicleHornChanged
  | VehicleAttached
  | VehicleDetached
  | Placed
  | ViewpointChanged
  | PlayerCreated
  | PlayerRemoved
  | PlayerPropChanged
  | PlayerStatsChanged
  | PlayerPhaseChanged
  | PlayerFlagsChanged
  | Respawning
  | Damaged
  | HitConfirmed
  | PlayerDamaged
  | ShotTraced
  | TerrainMismatch
  | Disconnected;

/** Says that the server has accepted this client. */
export interface Welcomed {
  readonly kind: "welcomed";
  self: PlayerId;
}

export function newWelcomed(): Welcomed {
  return { kind: "welcomed", self: noPlayerId };
}

/** Says that the server turned down a request or a report. */
export interface Refused {
  readonly kind: "refused";
  /** such as "enter" or "shot" */
  request: string;
  status: Status;
  /** the name of the status, also if this version has no number for it */
  code: string;
  /** or 0 */
  vehicle: VehicleId;
}

export function newRefused(): Refused {
  return { kind: "refused", request: "", status: "ok", code: "", vehicle: noVehicleId };
}

/** One seat of one vehicle. Vehicle 0 is no place. */
export interface Place {
  vehicle: VehicleId;
  seat: Seat;
}

export function newPlace(): Place {
  return { vehicle: noVehicleId, seat: 0 };
}

/** Tells the game to take the local player out of a seat that the server has not given. */
export interface Unmount {
  readonly kind: "unmount";
  place: Place;
  /** an unknown vehicle, or a mismatch of occupancy */
  status: Status;
}

export function newUnmount(): Unmount {
  return { kind: "unmount", place: newPlace(), status: "ok" };
}

/** Carries a message of the host's own. */
export interface Custom {
  readonly kind: "custom";
  data: Uint8Array;
}

export function newCustom(): Custom {
  return { kind: "custom", data: new Uint8Array() };
}

/**
 * Says that the client's terrain has not been the server's for half a second or more, so its
 * predictions will be corrected. It is raised once, until either terrain changes.
 */
export interface TerrainMismatch {
  readonly kind: "terrain_mismatch";
  server: Fingerprint;
  local: Fingerprint;
}

export function newTerrainMismatch(): TerrainMismatch {
  return { kind: "terrain_mismatch", server: noFingerprint, local: noFingerprint };
}

/** Says that the client's own connection has ended, or could not be made. To play again, make a new client. */
export interface Disconnected {
  readonly kind: "disconnected";
  /** such as "kicked", "shutdown", "unauthorized", "timeout" or "unreachable" */
  code: string;
  /** for a log */
  message: string;
}

export function newDisconnected(): Disconnected {
  return { kind: "disconnected", code: "", message: "" };
}

/** What a driver is doing. All zero is a driver who touches nothing. */
export interface DriverInput {
  /** -1..1: ahead or astern; in the air, nose down or up */
  accelerate: number;
  /** -1..1 */
  right: number;
  /** -1..1: climb or descend; moves a plane's or rocket's throttle */
  lift: number;
  /** 0..1: the brake pedal, on wheels; it never selects reverse */
  brake: number;
  /** the handbrake, on wheels */
  jump: boolean;
  /** gear presses since the last step, up positive */
  shift: number;
  /** there is no driver */
  vacant: boolean;
}

export function newDriverInput(): DriverInput {
  return { accelerate: 0, right: 0, lift: 0, brake: 0, jump: false, shift: 0, vacant: false };
}

/** The controls of a vehicle in server or host mode. They hold until the next, but gear presses count once. */
export interface Steering {
  /** that the local player drives */
  vehicle: VehicleId;
  input: DriverInput;
  horn: boolean;
}

export function newSteering(): Steering {
  return { vehicle: noVehicleId, input: newDriverInput(), horn: false };
}

/** A rotation, as a unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export function newQuat(): Quat {
  return { x: 0, y: 0, z: 0, w: 1 };
}

/** What animates a vehicle and plays its sound. */
export interface Drivetrain {
  /** -1 full left..1 full right */
  steering: number;
  /** 0..1 */
  throttle: number;
  /** 0..1 */
  brake: number;
  rpm: number;
  maxRpm: number;
  /** m/s along the vehicle's forward axis, as the wheels turn */
  speed: number;
  /** rad; any angle, and wrapped to 0..2π for viewers */
  wheelPhase: number;
  /** on the suspension, times the vehicle's weight */
  longitudinalLoad: number;
  /** likewise */
  lateralLoad: number;
  /** 0 is neutral, and reverse is negative */
  gear: number;
  burnout: boolean;
  reversing: boolean;
  onGround: boolean;
  horn: boolean;
}

export function newDrivetrain(): Drivetrain {
  return {
    steering: 0,
    throttle: 0,
    brake: 0,
    rpm: 0,
    maxRpm: 0,
    speed: 0,
    wheelPhase: 0,
    longitudinalLoad: 0,
    lateralLoad: 0,
    gear: 0,
    burnout: false,
    reversing: false,
    onGround: false,
    horn: false,
  };
}

/** How a vehicle moves at one instant. */
export interface Motion {
  /** m */
  position: Vec;
  rotation: Quat;
  /** m/s, in the world's frame */
  velocity: Vec;
  /** rad/s about each of the world's axes */
  spin: Vec;
  drivetrain: Drivetrain;
}

export function newMotion(): Motion {
  return {
    position: newVec(),
    rotation: newQuat(),
    velocity: newVec(),
    spin: newVec(),
    drivetrain: newDrivetrain(),
  };
}

/** The motion that the game has simulated for a vehicle whose lease it holds, as of now. */
export interface Driving {
  vehicle: VehicleId;
  /** that it stands on, or 0; with one, the motion is in the carrier's frame */
  carrier: VehicleId;
  motion: Motion;
}

export function newDriving(): Driving {
  return { vehicle: noVehicleId, carrier: noVehicleId, motion: newMotion() };
}

/**
 * Where a person is, and how they move and aim. With a vehicle, the position,
 * the velocity and the heading are in its frame, where +Y is up and heading 0 faces +Z.
 */
export interface PersonPose {
  /** that the pose is relative to, as the person sits in it or stands on it; 0 for the world */
  vehicle: VehicleId;
  /** m, of the feet; in a seat, the seat's point */
  position: Vec;
  /** m/s */
  velocity: Vec;
  /** rad counter-clockwise from above, from +Z, or from +Y where Z is up; read back in -π..π */
  heading: number;
  /** rad that the aim is above the horizon, in -π/2..π/2 */
  pitch: number;
  stance: Stance;
  /** the game's own, such as an animation or a weapon */
  bits: number;
}

export function newPersonPose(): PersonPose {
  return {
    vehicle: noVehicleId,
    position: newVec(),
    velocity: newVec(),
    heading: 0,
    pitch: 0,
    stance: "standing",
    bits: 0,
  };
}

/** What the game did in one frame. Each part may be left zero. */
export interface Controls {
  steering: Steering;
  driving: Driving;
  hasPose: boolean;
  /** of the local player, as for `setPose` */
  pose: PersonPose;
}

export function newControls(): Controls {
  return { steering: newSteering(), driving: newDriving(), hasPose: false, pose: newPersonPose() };
}

/** Says how the prediction of the local driver's vehicle is going. */
export interface Prediction {
  vehicle: VehicleId;
  /** how far it is ahead of the server's last word */
  lead: Duration;
  /** how often it has been checked against the server */
  checks: number;
  /** m by which the last check moved it; that is blended away */
  correction: number;
}

export function newPrediction(): Prediction {
  return { vehicle: noVehicleId, lead: 0, checks: 0, correction: 0 };
}

/** What a driver's instruments show. Fields that its kind lacks are zero. */
export interface Dashboard {
  kind: DriveKind;
  /** m/s; over the ground for a helicopter, hover ship or boat */
  speed: number;
  /** m/s: helicopter, plane, hover ship */
  climb: number;
  /** of the engine, rotor or propeller: wheels, helicopter, plane, boat */
  rpm: number;
  /** 0..1: plane, rocket, and a hover ship in a space */
  throttle: number;
  /** 0..1: rocket, and any vehicle in a space */
  fuel: number;
  /** wheels */
  gear: number;
  /** plane */
  stalled: boolean;
}

export function newDashboard(): Dashboard {
  return { kind: "none", speed: 0, climb: 0, rpm: 0, throttle: 0, fuel: 0, gear: 0, stalled: false };
}

/** A player's health or stamina at one moment. */
export interface Reading {
  /** points */
  value: number;
  /** points */
  max: number;
  /** 0..1 */
  fraction: number;
  /** the switch */
  regenEnabled: boolean;
  /** points a second */
  regenRate: number;
  /** from a loss until regeneration resumes */
  regenDelay: Duration;
  /** the value is rising now */
  regenerating: boolean;
}

export function newReading(): Reading {
  return {
    value: 0,
    max: 0,
    fraction: 0,
    regenEnabled: false,
    regenRate: 0,
    regenDelay: 0,
    regenerating: false,
  };
}

/** A position and a rotation. */
export interface Pose {
  /** m */
  position: Vec;
  rotation: Quat;
}

export function newPose(): Pose {
  return { position: newVec(), rotation: newQuat() };
}

/** One wheel to draw. */
export interface Wheel {
  /** in the vehicle's frame; the axle is its X */
  hub: Pose;
  /** m */
  radius: number;
}

export function newWheel(): Wheel {
  return { hub: newPose(), radius: 0 };
}

/** A vehicle as the game should show it in this frame. */
export interface DrawnVehicle {
  vehicle: VehicleId;
  /** m */
  position: Vec;
  rotation: Quat;
  /** m/s, in the world's frame */
  velocity: Vec;
  /** rad/s about each of the world's axes */
  spin: Vec;
  drivetrain: Drivetrain;
  /** the moment that is shown, comparable with the server's time */
  at: Instant;
  /** the parent or the carrier that it is drawn on, or 0 */
  on: VehicleId;
  /** none without a model */
  wheels: ReusedList<Wheel>;
}

export function newDrawnVehicle(): DrawnVehicle {
  return {
    vehicle: noVehicleId,
    position: newVec(),
    rotation: newQuat(),
    velocity: newVec(),
    spin: newVec(),
    drivetrain: newDrivetrain(),
    at: 0,
    on: noVehicleId,
    wheels: new ReusedList(newWheel),
  };
}

/**
 * A person as the game should show them in this frame. The pose is in the world, so its vehicle is 0:
 * the local pose names the one that they sit in or stand on.
 */
export interface DrawnPerson {
  player: PlayerId;
  /** that the pose is relative to, as the person sits in it or stands on it; 0 for the world */
  vehicle: VehicleId;
  /** m, of the feet; in a seat, the seat's point */
  position: Vec;
  /** m/s */
  velocity: Vec;
  /** rad counter-clockwise from above, from +Z, or from +Y where Z is up; read back in -π..π */
  heading: number;
  /** rad that the aim is above the horizon, in -π/2..π/2 */
  pitch: number;
  stance: Stance;
  /** the game's own, such as an animation or a weapon */
  bits: number;
  /** of the body, which leans with a seat or a deck */
  rotation: Quat;
  /** in the frame of the vehicle that they sit in or stand on; otherwise the same as Pose */
  local: PersonPose;
  /** the moment that is shown, comparable with Replica.ServerTime; in a seat, the vehicle's */
  at: Instant;
}

export function newDrawnPerson(): DrawnPerson {
  return {
    player: noPlayerId,
    vehicle: noVehicleId,
    position: newVec(),
    velocity: newVec(),
    heading: 0,
    pitch: 0,
    stance: "standing",
    bits: 0,
    rotation: newQuat(),
    local: newPersonPose(),
    at: 0,
  };
}

/** Bytes for the server. The transport must deliver each one whole. */
export interface Packet {
  channel: Channel;
  data: Uint8Array;
}

export function newPacket(): Packet {
  return { channel: "reliable", data: new Uint8Array() };
}

/** What happened since the last one, and what to draw now. Apply its events first. */
export interface Frame {
  /** 0 until the server has welcomed the client */
  self: PlayerId;
  /** the server's clock, behind by the link's least delay */
  serverTime: Instant;
  /** the local player's seat */
  place: Place;
  /** of the first part of the controls that was refused; the rest of the frame went on */
  refusal: Status;
  refusalMessage: string;
  /** of vehicle 0 while there is none */
  prediction: Prediction;
  hasDashboard: boolean;
  /** of the server-simulated vehicle that the local player drives */
  dashboard: Dashboard;
  /** the local player's; zero on a server that keeps no stats */
  health: Reading;
  /** the local player's; zero on a server that keeps no stats */
  stamina: Reading;
  /** in order */
  events: readonly FrameEvent[];
  /** those that may have moved, a predicted one included; the others stay where they are */
  vehicles: ReusedList<DrawnVehicle>;
  /** everyone in view but the local player */
  people: ReusedList<DrawnPerson>;
  /** to send, unless the client has a connection of its own */
  packets: ReusedList<Packet>;
}

export function newFrame(): Frame {
  return {
    self: noPlayerId,
    serverTime: 0,
    place: newPlace(),
    refusal: "ok",
    refusalMessage: "",
    prediction: newPrediction(),
    hasDashboard: false,
    dashboard: newDashboard(),
    health: newReading(),
    stamina: newReading(),
    events: [],
    vehicles: new ReusedList(newDrawnVehicle),
    people: new ReusedList(newDrawnPerson),
    packets: new ReusedList(newPacket),
  };
}

/** Where an occupant sits, and stands after getting out. */
export interface SeatPoints {
  /** m, in the grid frame */
  position: Vec;
  /** m, in the grid frame */
  exit: Vec;
}

export function newSeatPoints(): SeatPoints {
  return { position: newVec(), exit: newVec() };
}

/** Where a wheel hangs, and its size. */
export interface WheelMount {
  /** m, in the grid frame */
  mount: Vec;
  /** m */
  reach: number;
  /** m */
  radius: number;
  /** m, the radius to which the tyre's edge is rounded */
  shoulder: number;
  /** rad that the wheel turns at full steering, for drawing it */
  lock: number;
}

export function newWheelMount(): WheelMount {
  return { mount: newVec(), reach: 0, radius: 0, shoulder: 0, lock: 0 };
}

/** The shape of a vehicle that has physics, in metres in its own frame. */
export interface Model {
  kind: DriveKind;
  /** kg */
  mass: number;
  /** of mass */
  center: Vec;
  /** around the hull */
  bounds: Box;
  /** from the origin, around the hull and the wheels */
  radius: number;
  /** of the origin, where it just touches level ground */
  spawnHeight: number;
  /** where it tows from, and where it is towed by */
  hitch: Vec;
  /** where it tows from, and where it is towed by */
  coupler: Vec;
  maxRpm: number;
  hull: readonly Box[];
  /** the driver's first */
  seats: readonly SeatPoints[];
  wheels: readonly WheelMount[];
  /** all of its settings, as JSON */
  definition: string;
}

export function newModel(): Model {
  return {
    kind: "none",
    mass: 0,
    center: newVec(),
    bounds: newBox(),
    radius: 0,
    spawnHeight: 0,
    hitch: newVec(),
    coupler: newVec(),
    maxRpm: 0,
    hull: [],
    seats: [],
    wheels: [],
    definition: "",
  };
}

/** Says that the server has put the local player somewhere on foot: at the spawn, after a teleport, or at a seat's exit. */
export interface Placed {
  readonly kind: "placed";
  position: Vec;
  sequence: number;
}

export function newPlaced(): Placed {
  return { kind: "placed", position: newVec(), sequence: 0 };
}

/** Says where the server now streams the local player's surroundings from. */
export interface ViewpointChanged {
  readonly kind: "viewpoint_changed";
  /** false, and the rest zero, for the player's own place */
  away: boolean;
  /** that it follows, or 0 */
  vehicle: VehicleId;
  /** likewise */
  player: PlayerId;
  /** where it is now */
  position: Vec;
}

export function newViewpointChanged(): ViewpointChanged {
  return {
    kind: "viewpoint_changed",
    away: false,
    vehicle: noVehicleId,
    player: noPlayerId,
    position: newVec(),
  };
}

/** The most recent hit that the server credited. All zero is none. */
export interface LastHit {
  attacker: PlayerId;
  /** points */
  amount: number;
  kind: string;
  bodyPart: string;
}

export function newLastHit(): LastHit {
  return { attacker: noPlayerId, amount: 0, kind: "", bodyPart: "" };
}

/** A player's pools at one moment. */
export interface Stats {
  health: Reading;
  stamina: Reading;
  /** points */
  armour: number;
  godMode: boolean;
  lastHit: LastHit;
  revision: number;
  /** rises when the host overwrites stamina, and with each change of phase */
  authority: number;
}

export function newStats(): Stats {
  return {
    health: newReading(),
    stamina: newReading(),
    armour: 0,
    godMode: false,
    lastHit: newLastHit(),
    revision: 0,
    authority: 0,
  };
}

/** Says how a life ended. Every field is optional. */
export interface Death {
  killer: PlayerId;
  cause: string;
  weapon: string;
  /** N·s, for the ragdoll */
  impulse: Vec;
}

export function newDeath(): Death {
  return { killer: noPlayerId, cause: "", weapon: "", impulse: newVec() };
}

/** Says whether and how a player is alive. */
export interface Life {
  phase: Phase;
  /** also while a revive or respawn waits to be confirmed */
  isDead: boolean;
  flags: LifeFlags;
  /** of this life, from 1 */
  number: number;
  /** while the phase is dead */
  death: Death;
  revision: number;
}

export function newLife(): Life {
  return { phase: "alive", isDead: false, flags: 0, number: 0, death: newDeath(), revision: 0 };
}

/** One key of the game's own state, and its value. */
export interface Prop {
  key: string;
  value: Uint8Array;
}

export function newProp(): Prop {
  return { key: "", value: new Uint8Array() };
}

/** A player in view. The stats and the life are zero if the server keeps none. */
export interface Player {
  id: PlayerId;
  stats: Stats;
  life: Life;
  /** in order of key */
  props: readonly Prop[];
}

export function newPlayer(): Player {
  return { id: noPlayerId, stats: newStats(), life: newLife(), props: [] };
}

/** Says that a player streamed in. The local one does too. */
export interface PlayerCreated {
  readonly kind: "player_created";
  player: Player;
}

export function newPlayerCreated(): PlayerCreated {
  return { kind: "player_created", player: newPlayer() };
}

/** Says that a player streamed out, or left. */
export interface PlayerRemoved {
  readonly kind: "player_removed";
  player: PlayerId;
  reason: Reason;
}

export function newPlayerRemoved(): PlayerRemoved {
  return { kind: "player_removed", player: noPlayerId, reason: "none" };
}

/** Says that one key of a player's own state was set or deleted. */
export interface PlayerPropChanged {
  readonly kind: "player_prop_changed";
  player: PlayerId;
  key: string;
  value: Uint8Array;
  deleted: boolean;
}

export function newPlayerPropChanged(): PlayerPropChanged {
  return { kind: "player_prop_changed", player: noPlayerId, key: "", value: new Uint8Array(), deleted: false };
}

/** Says that a player's pools changed, other than by regenerating. */
export interface PlayerStatsChanged {
  readonly kind: "player_stats_changed";
  player: PlayerId;
  stats: Stats;
}

export function newPlayerStatsChanged(): PlayerStatsChanged {
  return { kind: "player_stats_changed", player: noPlayerId, stats: newStats() };
}

/** Says that a player is in another phase of life. */
export interface PlayerPhaseChanged {
  readonly kind: "player_phase_changed";
  player: PlayerId;
  life: Life;
  previous: Phase;
}

export function newPlayerPhaseChanged(): PlayerPhaseChanged {
  return { kind: "player_phase_changed", player: noPlayerId, life: newLife(), previous: "alive" };
}

/** Says that a player has other life flags. */
export interface PlayerFlagsChanged {
  readonly kind: "player_flags_changed";
  player: PlayerId;
  flags: LifeFlags;
  previous: LifeFlags;
}

export function newPlayerFlagsChanged(): PlayerFlagsChanged {
  return { kind: "player_flags_changed", player: noPlayerId, flags: 0, previous: 0 };
}

/** Says where the local player's next life starts. The game puts the player there, and calls `confirm`. */
export interface Respawning {
  readonly kind: "respawning";
  life: number;
  position: Vec;
  /** rad */
  heading: number;
}

export function newRespawning(): Respawning {
  return { kind: "respawning", life: 0, position: newVec(), heading: 0 };
}

/** Says that the local player was hit, for a damage indicator. */
export interface Damaged {
  readonly kind: "damaged";
  /** or 0 */
  attacker: PlayerId;
  /** points */
  amount: number;
  direction: Vec;
  bodyPart: string;
  /** points, afterwards */
  health: number;
  /** points, afterwards */
  maxHealth: number;
}

export function newDamaged(): Damaged {
  return {
    kind: "damaged",
    attacker: noPlayerId,
    amount: 0,
    direction: newVec(),
    bodyPart: "",
    health: 0,
    maxHealth: 0,
  };
}

/** Says that the server credited a hit by the local player, for a hit marker. */
export interface HitConfirmed {
  readonly kind: "hit_confirmed";
  victim: PlayerId;
  /** points */
  amount: number;
  bodyPart: string;
  lethal: boolean;
}

export function newHitConfirmed(): HitConfirmed {
  return { kind: "hit_confirmed", victim: noPlayerId, amount: 0, bodyPart: "", lethal: false };
}

/** Says that a player in view, the local one included, was hit. */
export interface PlayerDamaged {
  readonly kind: "player_damaged";
  victim: PlayerId;
  /** or 0 */
  attacker: PlayerId;
  /** points */
  amount: number;
  bodyPart: string;
  /** points, afterwards */
  health: number;
  /** points, afterwards */
  maxHealth: number;
}

export function newPlayerDamaged(): PlayerDamaged {
  return {
    kind: "player_damaged",
    victim: noPlayerId,
    attacker: noPlayerId,
    amount: 0,
    bodyPart: "",
    health: 0,
    maxHealth: 0,
  };
}

/** Says what the server found that a shot of the local player's hit. */
export interface ShotTraced {
  readonly kind: "shot_traced";
  sequence: number;
  /** or 0 */
  vehicle: VehicleId;
  /** or 0 */
  player: PlayerId;
  /** of that player */
  bodyPart: BodyPart;
  terrain: boolean;
  /** zero if it hit nothing */
  point: Vec;
}

export function newShotTraced(): ShotTraced {
  return {
    kind: "shot_traced",
    sequence: 0,
    vehicle: noVehicleId,
    player: noPlayerId,
    bodyPart: "none",
    terrain: false,
    point: newVec(),
  };
}

/** A result that names players. */
export interface PlayerIds {
  players: readonly PlayerId[];
}

export function newPlayerIds(): PlayerIds {
  return { players: [] };
}

/** Where a hitched member is in the world, at the time of its root's motion. */
export interface MemberPose {
  vehicle: VehicleId;
  /** m */
  position: Vec;
  rotation: Quat;
}

export function newMemberPose(): MemberPose {
  return { vehicle: noVehicleId, position: newVec(), rotation: newQuat() };
}

/** Says that one door, or its window, opened or closed. */
export interface Opening {
  door: Doors;
  /** the door's window, not the door */
  window: boolean;
  open: boolean;
}

export function newOpening(): Opening {
  return { door: 0, window: false, open: false };
}

/** All the damage of one vehicle. Start from the vehicle's own, as all zero has no health left. */
export interface Damage {
  /** 0..1 */
  health: number;
  body: number[];
  glass: number;
  lights: number;
  tires: Tires;
  destroyed: boolean;
  exploded: boolean;
}

export function newDamage(): Damage {
  return {
    health: 0,
    body: new Array<number>(30).fill(0),
    glass: 0,
    lights: 0,
    tires: 0n,
    destroyed: false,
    exploded: false,
  };
}

/** The line of a shot. */
export interface ShotRay {
  /** m */
  origin: Vec;
  /** of any length but 0 */
  direction: Vec;
  /** m, at most 5,000 */
  reach: number;
}

export function newShotRay(): ShotRay {
  return { origin: newVec(), direction: newVec(), reach: 0 };
}

/**
 * One that the local player has fired, and the first thing that it meets in what is drawn.
 * That is for effects which cannot wait for the server.
 */
export interface Shot {
  /** comes back in `ShotTraced` */
  sequence: number;
  /** it met something */
  found: boolean;
  /** m, in the world */
  point: Vec;
  /** in the world, out of what was hit */
  normal: Vec;
  /** m */
  distance: number;
  /** m, the point in the frame of the person or the vehicle */
  local: Vec;
  player: PlayerId;
  bodyPart: BodyPart;
  /** of that player */
  life: number;
  /** whose window the shot came through, to a seated person */
  through: VehicleId;
  vehicle: VehicleId;
  /** the index in the body of the vehicle's damage */
  cell: number;
  onWheel: boolean;
  /** the index among the model's wheels */
  wheel: number;
  terrain: boolean;
  surface: number;
}

export function newShot(): Shot {
  return {
    sequence: 0,
    found: false,
    point: newVec(),
    normal: newVec(),
    distance: 0,
    local: newVec(),
    player: noPlayerId,
    bodyPart: "none",
    life: 0,
    through: noVehicleId,
    vehicle: noVehicleId,
    cell: 0,
    onWheel: false,
    wheel: 0,
    terrain: false,
    surface: 0,
  };
}

/** A static box along the world's axes. */
export interface Solid {
  box: Box;
  grip: number;
  surface: Surface;
}

export function newSolid(): Solid {
  return { box: newBox(), grip: 0, surface: newSurface() };
}

/** Lays out a heightfield. Columns run along the world's X, and rows along its Z, or its Y in a Z-up world. */
export interface HeightGrid {
  /** m, where the first sample is */
  x: number;
  /** m, where the first sample is */
  z: number;
  /** m between samples */
  cellSize: number;
  /** samples each way, at least 2 */
  columns: number;
  /** samples each way, at least 2 */
  rows: number;
}

export function newHeightGrid(): HeightGrid {
  return { x: 0, z: 0, cellSize: 0, columns: 0, rows: 0 };
}

/** What a game that holds the lease must drive by. */
export interface Tuning {
  /** of the engine's torque, or of a craft's thrust */
  torqueScale: number;
  /** of every tyre's friction */
  gripScale: number;
  topSpeedScale: number;
  /** the engine is off, as with an empty tank */
  immobilized: boolean;
}

export function newTuning(): Tuning {
  return { torqueScale: 0, gripScale: 0, topSpeedScale: 0, immobilized: false };
}

/** A colour, in red, green and blue. */
export interface Paint {
  r: number;
  g: number;
  b: number;
}

export function newPaint(): Paint {
  return { r: 0, g: 0, b: 0 };
}

/** Says which other vehicles one meets. Two pass through each other if either ignores the other's group. */
export interface CollisionFilter {
  group: number;
  ignores: number;
}

export function newCollisionFilter(): CollisionFilter {
  return { group: 0, ignores: 0 };
}

/** The part of a vehicle's state that can be switched and switched back. */
export interface Trim {
  flags: VehicleFlags;
  primary: Paint;
  secondary: Paint;
  /** that are open */
  doors: Doors;
  /** that are open; not broken glass */
  windows: Doors;
  electricsStamp: number;
  /** which other vehicles it meets */
  collision: CollisionFilter;
}

export function newTrim(): Trim {
  return {
    flags: 0,
    primary: newPaint(),
    secondary: newPaint(),
    doors: 0,
    windows: 0,
    electricsStamp: 0,
    collision: newCollisionFilter(),
  };
}

/** Says how much of the owner's mending a vehicle has had. */
export interface DamageStamp {
  /** how many repairs */
  repairs: number;
  /** how much health plain writes have added, in steps of 1/10,000 */
  healed: number;
}

export function newDamageStamp(): DamageStamp {
  return { repairs: 0, healed: 0 };
}

/** A player in a seat. */
export interface Occupant {
  player: PlayerId;
  seat: Seat;
}

export function newOccupant(): Occupant {
  return { player: noPlayerId, seat: 0 };
}

/** A vehicle in view. Its motion is the newest that is known, and not what to draw. */
export interface Vehicle {
  id: VehicleId;
  /** m */
  position: Vec;
  rotation: Quat;
  /** m/s, in the world's frame */
  velocity: Vec;
  /** rad/s about each of the world's axes */
  spin: Vec;
  drivetrain: Drivetrain;
  /** of the lease, or 0 */
  holder: PlayerId;
  /** this client holds the lease */
  local: boolean;
  /** counts the changes of authority */
  epoch: number;
  mode: Mode;
  /** see `findModel` */
  hasModel: boolean;
  tuning: Tuning;
  /** the share of the tank that is left, rounded up to a percent */
  fuel: number;
  /** the game's name for the model */
  record: string;
  /** the game's name for the look */
  appearance: string;
  /** rises with every change but motion, fuel and authority */
  revision: number;
  trim: Trim;
  damage: Damage;
  damageStamp: DamageStamp;
  seats: number;
  /** in seat order */
  occupants: readonly Occupant[];
  /** in order of key */
  props: readonly Prop[];
}

export function newVehicle(): Vehicle {
  return {
    id: noVehicleId,
    position: newVec(),
    rotation: newQuat(),
    velocity: newVec(),
    spin: newVec(),
    drivetrain: newDrivetrain(),
    holder: noPlayerId,
    local: false,
    epoch: 0,
    mode: "client",
    hasModel: false,
    tuning: newTuning(),
    fuel: 0,
    record: "",
    appearance: "",
    revision: 0,
    trim: newTrim(),
    damage: newDamage(),
    damageStamp: newDamageStamp(),
    seats: 0,
    occupants: [],
    props: [],
  };
}

/** Says that a vehicle streamed in. Apply its state without animation: an open door is just open. */
export interface VehicleCreated {
  readonly kind: "vehicle_created";
  vehicle: Vehicle;
}

export function newVehicleCreated(): VehicleCreated {
  return { kind: "vehicle_created", vehicle: newVehicle() };
}

/** Says that a vehicle streamed out, or is gone. */
export interface VehicleRemoved {
  readonly kind: "vehicle_removed";
  vehicle: VehicleId;
  reason: Reason;
}

export function newVehicleRemoved(): VehicleRemoved {
  return { kind: "vehicle_removed", vehicle: noVehicleId, reason: "none" };
}

/** A live change of flags, colours, doors or windows. */
export interface VehicleTrimChanged {
  readonly kind: "vehicle_trim_changed";
  vehicle: VehicleId;
  revision: number;
  flags: VehicleFlags;
  primary: Paint;
  secondary: Paint;
  /** that are open */
  doors: Doors;
  /** that are open; not broken glass */
  windows: Doors;
  electricsStamp: number;
  /** which other vehicles it meets */
  collision: CollisionFilter;
}

export function newVehicleTrimChanged(): VehicleTrimChanged {
  return {
    kind: "vehicle_trim_changed",
    vehicle: noVehicleId,
    revision: 0,
    flags: 0,
    primary: newPaint(),
    secondary: newPaint(),
    doors: 0,
    windows: 0,
    electricsStamp: 0,
    collision: newCollisionFilter(),
  };
}

/** Follows a `VehicleTrimChanged` that starts or stops the engine. */
export interface VehicleEngineChanged {
  readonly kind: "vehicle_engine_changed";
  vehicle: VehicleId;
  on: boolean;
}

export function newVehicleEngineChanged(): VehicleEngineChanged {
  return { kind: "vehicle_engine_changed", vehicle: noVehicleId, on: false };
}

/** Gives the damage that the game must now show, which may be less than it has. */
export interface VehicleDamageChanged {
  readonly kind: "vehicle_damage_changed";
  vehicle: VehicleId;
  revision: number;
  damage: Damage;
  stamp: DamageStamp;
  /** Says that the server's state did not change: it turned down what the game observed. */
  reverted: boolean;
}

export function newVehicleDamageChanged(): VehicleDamageChanged {
  return {
    kind: "vehicle_damage_changed",
    vehicle: noVehicleId,
    revision: 0,
    damage: newDamage(),
    stamp: newDamageStamp(),
    reverted: false,
  };
}

/** Says that one key of a vehicle's own state was set or deleted. */
export interface VehiclePropChanged {
  readonly kind: "vehicle_prop_changed";
  vehicle: VehicleId;
  key: string;
  value: Uint8Array;
  deleted: boolean;
}

export function newVehiclePropChanged(): VehiclePropChanged {
  return {
    kind: "vehicle_prop_changed",
    vehicle: noVehicleId,
    key: "",
    value: new Uint8Array(),
    deleted: false,
  };
}

/** Says that a vehicle in view blew up. */
export interface VehicleExploded {
  readonly kind: "vehicle_exploded";
  vehicle: VehicleId;
}

export function newVehicleExploded(): VehicleExploded {
  return { kind: "vehicle_exploded", vehicle: noVehicleId };
}

/** Gives a vehicle's new occupants. */
export interface VehicleSeatsChanged {
  readonly kind: "vehicle_seats_changed";
  vehicle: VehicleId;
  revision: number;
  occupants: readonly Occupant[];
}

export function newVehicleSeatsChanged(): VehicleSeatsChanged {
  return { kind: "vehicle_seats_changed", vehicle: noVehicleId, revision: 0, occupants: [] };
}

/**
 * Says that a new epoch began. A game that was simulating the vehicle, and lost
 * the lease, puts it at the pose before it drives again.
 */
export interface VehicleAuthorityChanged {
  readonly kind: "vehicle_authority_changed";
  vehicle: VehicleId;
  /** or 0 */
  holder: PlayerId;
  /** the holder is this client, whose game now calls `drive` */
  local: boolean;
  epoch: number;
  reason: Reason;
  /** the vehicle was teleported */
  snap: boolean;
  pose: Pose;
  /** m/s; not zero if the vehicle was taken over in motion */
  velocity: Vec;
  /** rad/s */
  spin: Vec;
}

export function newVehicleAuthorityChanged(): VehicleAuthorityChanged {
  return {
    kind: "vehicle_authority_changed",
    vehicle: noVehicleId,
    holder: noPlayerId,
    local: false,
    epoch: 0,
    reason: "none",
    snap: false,
    pose: newPose(),
    velocity: newVec(),
    spin: newVec(),
  };
}

/** Says that a vehicle has another mode or another model. A `VehicleAuthorityChanged` follows. */
export interface VehicleSimulationChanged {
  readonly kind: "vehicle_simulation_changed";
  vehicle: VehicleId;
  mode: Mode;
  /** see `findModel` */
  hasModel: boolean;
  seats: number;
}

export function newVehicleSimulationChanged(): VehicleSimulationChanged {
  return { kind: "vehicle_simulation_changed", vehicle: noVehicleId, mode: "client", hasModel: false, seats: 0 };
}

/** Gives a vehicle's new scales and immobiliser. */
export interface VehicleTuningChanged {
  readonly kind: "vehicle_tuning_changed";
  vehicle: VehicleId;
  tuning: Tuning;
}

export function newVehicleTuningChanged(): VehicleTuningChanged {
  return { kind: "vehicle_tuning_changed", vehicle: noVehicleId, tuning: newTuning() };
}

/** Gives the share of a tank that is left, rounded up to a percent. At 0 the engine is off. */
export interface VehicleFuelChanged {
  readonly kind: "vehicle_fuel_changed";
  vehicle: VehicleId;
  fuel: number;
}

export function newVehicleFuelChanged(): VehicleFuelChanged {
  return { kind: "vehicle_fuel_changed", vehicle: noVehicleId, fuel: 0 };
}

/** Gives the game's name for a vehicle's new look. */
export interface VehicleAppearanceChanged {
  readonly kind: "vehicle_appearance_changed";
  vehicle: VehicleId;
  appearance: string;
}

export function newVehicleAppearanceChanged(): VehicleAppearanceChanged {
  return { kind: "vehicle_appearance_changed", vehicle: noVehicleId, appearance: "" };
}

/** Says that a remote vehicle shifted, at the moment that is drawn. */
export interface VehicleGearChanged {
  readonly kind: "vehicle_gear_changed";
  vehicle: VehicleId;
  from: number;
  to: number;
}

export function newVehicleGearChanged(): VehicleGearChanged {
  return { kind: "vehicle_gear_changed", vehicle: noVehicleId, from: 0, to: 0 };
}

/** Says that a remote vehicle's horn started or stopped. */
export interface VehicleHornChanged {
  readonly kind: "vehicle_horn_changed";
  vehicle: VehicleId;
  on: boolean;
}

export function newVehicleHornChanged(): VehicleHornChanged {
  return { kind: "vehicle_horn_changed", vehicle: noVehicleId, on: false };
}

/** Says how a vehicle hangs from another. A kind ignores the fields that are not its own. */
export interface Attachment {
  parent: VehicleId;
  /** a fixed joint fastens it as cargo, and the others hitch it */
  kind: JointKind;
  /** m, where the joint is in the parent's frame */
  hitch: Vec;
  /** m, where it is in the member's */
  coupler: Vec;
  /** of the member in the parent's frame, at rest; all zero lines them up */
  rotation: Quat;
  /** a hinge's, in the parent's frame; zero is +Y */
  axis: Vec;
  /** a hinge turns only between its angles */
  limited: boolean;
  /** rad about the axis */
  minAngle: number;
  /** rad about the axis */
  maxAngle: number;
  /** m, a rope's */
  length: number;
  /** N; 0 never breaks */
  breakForce: number;
  /** the two vehicles do not collide */
  passThrough: boolean;
}

export function newAttachment(): Attachment {
  return {
    parent: noVehicleId,
    kind: "ball",
    hitch: newVec(),
    coupler: newVec(),
    rotation: newQuat(),
    axis: newVec(),
    limited: false,
    minAngle: 0,
    maxAngle: 0,
    length: 0,
    breakForce: 0,
    passThrough: false,
  };
}

/** Says that a vehicle hangs from another, in place of any attachment to the same one. Both are in view. */
export interface VehicleAttached {
  readonly kind: "vehicle_attached";
  vehicle: VehicleId;
  attachment: Attachment;
  /** the vehicle has just streamed in, so show no animation */
  initial: boolean;
}

export function newVehicleAttached(): VehicleAttached {
  return { kind: "vehicle_attached", vehicle: noVehicleId, attachment: newAttachment(), initial: false };
}

/** Says that a vehicle which stays in view no longer hangs from its parent. */
export interface VehicleDetached {
  readonly kind: "vehicle_detached";
  vehicle: VehicleId;
  parent: VehicleId;
  /** vehicles.ReasonBroken if the joint broke */
  reason: Reason;
}

export function newVehicleDetached(): VehicleDetached {
  return { kind: "vehicle_detached", vehicle: noVehicleId, parent: noVehicleId, reason: "none" };
}

/** A result that names vehicles. */
export interface VehicleIds {
  vehicles: readonly VehicleId[];
}

export function newVehicleIds(): VehicleIds {
  return { vehicles: [] };
}

// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

import { numberOf, unsigned64, whole } from "./error.js";
import type { Memory } from "./memory.js";
import type {
  Attachment,
  Block,
  BlockPart,
  BlockRange,
  BodyPart,
  Box,
  Cast,
  Channel,
  CollisionFilter,
  Config,
  Controls,
  Custom,
  Damage,
  DamageStamp,
  Damaged,
  Dashboard,
  Death,
  Disconnected,
  DrawnPerson,
  DrawnVehicle,
  DriveKind,
  DriverInput,
  Drivetrain,
  Driving,
  EventKind,
  Fingerprint,
  Frame,
  FrameEvent,
  HeightGrid,
  Hit,
  HitConfirmed,
  JointKind,
  LastHit,
  Life,
  MemberPose,
  Mode,
  Model,
  ModelHit,
  Motion,
  Occupant,
  Opening,
  Packet,
  Paint,
  PersonPose,
  Phase,
  Place,
  Placed,
  Player,
  PlayerCreated,
  PlayerDamaged,
  PlayerFlagsChanged,
  PlayerId,
  PlayerIds,
  PlayerPhaseChanged,
  PlayerPropChanged,
  PlayerRemoved,
  PlayerStatsChanged,
  Pose,
  Prediction,
  Prop,
  Quat,
  Reading,
  Reason,
  Refused,
  Respawning,
  SeatPoints,
  Shot,
  ShotRay,
  ShotTraced,
  Solid,
  Stance,
  Stats,
  Status,
  Steering,
  Surface,
  TerrainMismatch,
  Trim,
  Tuning,
  Unmount,
  Up,
  Vec,
  Vehicle,
  VehicleAppearanceChanged,
  VehicleAttached,
  VehicleAuthorityChanged,
  VehicleCreated,
  VehicleDamageChanged,
  VehicleDetached,
  VehicleEngineChanged,
  VehicleExploded,
  VehicleFuelChanged,
  VehicleGearChanged,
  VehicleHornChanged,
  VehicleId,
  VehicleIds,
  VehiclePropChanged,
  VehicleRemoved,
  VehicleSeatsChanged,
  VehicleSimulationChanged,
  VehicleTrimChanged,
  VehicleTuningChanged,
  ViewpointChanged,
  Welcomed,
  Wheel,
  WheelMount,
} from "./records.js";
import {
  newAttachment,
  newBox,
  newCast,
  newCollisionFilter,
  newCustom,
  newDamage,
  newDamageStamp,
  newDamaged,
  newDashboard,
  newDeath,
  newDisconnected,
  newDrawnPerson,
  newDrawnVehicle,
  newDrivetrain,
  newFrame,
  newHit,
  newHitConfirmed,
  newLastHit,
  newLife,
  newModel,
  newModelHit,
  newOccupant,
  newPacket,
  newPaint,
  newPersonPose,
  newPlace,
  newPlaced,
  newPlayer,
  newPlayerCreated,
  newPlayerDamaged,
  newPlayerFlagsChanged,
  newPlayerIds,
  newPlayerPhaseChanged,
  newPlayerPropChanged,
  newPlayerRemoved,
  newPlayerStatsChanged,
  newPose,
  newPrediction,
  newProp,
  newQuat,
  newReading,
  newRefused,
  newRespawning,
  newSeatPoints,
  newShot,
  newShotTraced,
  newStats,
  newTerrainMismatch,
  newTrim,
  newTuning,
  newUnmount,
  newVec,
  newVehicle,
  newVehicleAppearanceChanged,
  newVehicleAttached,
  newVehicleAuthorityChanged,
  newVehicleCreated,
  newVehicleDamageChanged,
  newVehicleDetached,
  newVehicleEngineChanged,
  newVehicleExploded,
  newVehicleFuelChanged,
  newVehicleGearChanged,
  newVehicleHornChanged,
  newVehicleIds,
  newVehiclePropChanged,
  newVehicleRemoved,
  newVehicleSeatsChanged,
  newVehicleSimulationChanged,
  newVehicleTrimChanged,
  newVehicleTuningChanged,
  newViewpointChanged,
  newWelcomed,
  newWheel,
  newWheelMount,
} from "./records.js";

export const bodyPartNames: readonly BodyPart[] = [
  "none",
  "head",
  "torso",
  "legs",
];

export const channelNames: readonly Channel[] = [
  "reliable",
  "unreliable",
];

export const driveKindNames: readonly DriveKind[] = [
  "none",
  "helicopter",
  "plane",
  "rocket",
  "hover",
  "wheels",
  "boat",
];

export const eventKindNames: readonly EventKind[] = [
  "welcomed",
  "refused",
  "unmount",
  "custom",
  "vehicle_created",
  "vehicle_removed",
  "vehicle_trim_changed",
  "vehicle_engine_changed",
  "vehicle_damage_changed",
  "vehicle_prop_changed",
  "vehicle_exploded",
  "vehicle_seats_changed",
  "vehicle_authority_changed",
  "vehicle_simulation_changed",
  "vehicle_tuning_changed",
  "vehicle_fuel_changed",
  "vehicle_appearance_changed",
  "vehicle_gear_changed",
  "vehicle_horn_changed",
  "vehicle_attached",
  "vehicle_detached",
  "placed",
  "viewpoint_changed",
  "player_created",
  "player_removed",
  "player_prop_changed",
  "player_stats_changed",
  "player_phase_changed",
  "player_flags_changed",
  "respawning",
  "damaged",
  "hit_confirmed",
  "player_damaged",
  "shot_traced",
  "terrain_mismatch",
  "disconnected",
];

export const jointKindNames: readonly JointKind[] = [
  "ball",
  "hinge",
  "fixed",
  "rope",
];

export const modeNames: readonly Mode[] = [
  "client",
  "server",
  "host",
];

export const phaseNames: readonly Phase[] = [
  "alive",
  "dead",
  "revive_pending",
  "respawn_pending",
  "recovering",
];

export const reasonNames: readonly Reason[] = [
  "none",
  "request",
  "exit",
  "seat_change",
  "death",
  "disconnect",
  "moved",
  "timeout",
  "teleport",
  "implausible",
  "destroyed",
  "removed",
  "owner_closed",
  "streamed_out",
  "owner",
  "reconnect",
  "strayed",
  "expired",
  "abandoned",
  "simulation",
  "attached",
  "broken",
];

export const stanceNames: readonly Stance[] = [
  "standing",
  "crouching",
  "prone",
  "seated",
];

export const statusNames: readonly Status[] = [
  "ok",
  "absent",
  "stale_handle",
  "null_pointer",
  "short_buffer",
  "busy",
  "internal",
  "unknown",
  "not_finite",
  "out_of_range",
  "bad_rotation",
  "invalid",
  "unknown_name",
  "in_callback",
  "events_full",
  "limit_reached",
  "unknown_player",
  "unknown_vehicle",
  "already_joined",
  "duplicate_key",
  "not_owner",
  "owner_closed",
  "wrong_bucket",
  "too_far",
  "dead",
  "vetoed",
  "disabled",
  "no_such_seat",
  "seat_taken",
  "locked",
  "destroyed",
  "locked_in",
  "occupied",
  "not_seated",
  "seated",
  "occupancy_mismatch",
  "not_driver",
  "not_holder",
  "wrong_mode",
  "not_viewer",
  "stale_epoch",
  "stale_tick",
  "clock_ahead",
  "too_fast",
  "implausible_jump",
  "invulnerable",
  "malformed",
  "too_large",
  "rate_limited",
  "version_mismatch",
  "hello_required",
  "too_slow",
  "attached",
  "not_attached",
  "cycle",
  "not_hitchable",
  "hitch_open",
  "negative",
  "not_dead",
  "not_pending",
  "transition_in_progress",
  "stale_life",
  "stale_sequence",
  "stale_revision",
  "recovering",
  "god_mode",
  "friendly_fire",
  "fall_shield",
  "guest",
  "frozen",
];

export const upNames: readonly Up[] = [
  "y_up",
  "z_up",
];

export function writeBlockRange(memory: Memory, at: number, from: Readonly<BlockRange>): void {
  memory.view.setInt32(at, whole("x", from.x, -(2 ** 31), 2 ** 31), true);
  memory.view.setInt32(at + 4, whole("y", from.y, -(2 ** 31), 2 ** 31), true);
  memory.view.setInt32(at + 8, whole("z", from.z, -(2 ** 31), 2 ** 31), true);
  memory.view.setUint32(at + 12, whole("countX", from.countX, 0, 2 ** 32), true);
  memory.view.setUint32(at + 16, whole("countY", from.countY, 0, 2 ** 32), true);
  memory.view.setUint32(at + 20, whole("countZ", from.countZ, 0, 2 ** 32), true);
}

export function writeSurface(memory: Memory, at: number, from: Readonly<Surface>): void {
  memory.view.setUint16(at, whole("id", from.id, 0, 2 ** 16), true);
  memory.view.setFloat64(at + 8, from.grip, true);
  memory.view.setFloat64(at + 16, from.drag, true);
}

export function writeBlock(memory: Memory, at: number, from: Readonly<Block>): void {
  memory.view.setUint8(at, from.solid ? 1 : 0);
  memory.view.setUint8(at + 1, from.unknown ? 1 : 0);
  writeSurface(memory, at + 8, from.surface);
  memory.view.setFloat64(at + 32, from.water, true);
}

export function readVec(memory: Memory, at: number, into = newVec()): Vec {
  into.x = memory.view.getFloat64(at, true);
  into.y = memory.view.getFloat64(at + 8, true);
  into.z = memory.view.getFloat64(at + 16, true);
  return into;
}

export function writeVec(memory: Memory, at: number, from: Readonly<Vec>): void {
  memory.view.setFloat64(at, from.x, true);
  memory.view.setFloat64(at + 8, from.y, true);
  memory.view.setFloat64(at + 16, from.z, true);
}

export function readBox(memory: Memory, at: number, into = newBox()): Box {
  readVec(memory, at, into.min);
  readVec(memory, at + 24, into.max);
  return into;
}

export function writeBox(memory: Memory, at: number, from: Readonly<Box>): void {
  writeVec(memory, at, from.min);
  writeVec(memory, at + 24, from.max);
}

export function writeBlockPart(memory: Memory, at: number, from: Readonly<BlockPart>): void {
  memory.view.setUint8(at, whole("block", from.block, 0, 2 ** 8));
  writeBox(memory, at + 8, from.box);
}

export function readCast(memory: Memory, at: number, into = newCast()): Cast {
  readVec(memory, at, into.origin);
  readVec(memory, at + 24, into.direction);
  into.reach = memory.view.getFloat64(at + 48, true);
  into.radius = memory.view.getFloat64(at + 56, true);
  readVec(memory, at + 64, into.halfAxis);
  return into;
}

export function writeCast(memory: Memory, at: number, from: Readonly<Cast>): void {
  writeVec(memory, at, from.origin);
  writeVec(memory, at + 24, from.direction);
  memory.view.setFloat64(at + 48, from.reach, true);
  memory.view.setFloat64(at + 56, from.radius, true);
  writeVec(memory, at + 64, from.halfAxis);
}

export function readHit(memory: Memory, at: number, into = newHit()): Hit {
  into.found = memory.view.getUint8(at) !== 0;
  into.unknown = memory.view.getUint8(at + 1) !== 0;
  into.surface = memory.view.getUint16(at + 2, true);
  readVec(memory, at + 8, into.point);
  readVec(memory, at + 32, into.normal);
  into.distance = memory.view.getFloat64(at + 56, true);
  return into;
}

export function writeHit(memory: Memory, at: number, from: Readonly<Hit>): void {
  memory.view.setUint8(at, from.found ? 1 : 0);
  memory.view.setUint8(at + 1, from.unknown ? 1 : 0);
  memory.view.setUint16(at + 2, whole("surface", from.surface, 0, 2 ** 16), true);
  writeVec(memory, at + 8, from.point);
  writeVec(memory, at + 32, from.normal);
  memory.view.setFloat64(at + 56, from.distance, true);
}

export function readModelHit(memory: Memory, at: number, into = newModelHit()): ModelHit {
  readVec(memory, at, into.point);
  readVec(memory, at + 24, into.normal);
  into.distance = memory.view.getFloat64(at + 48, true);
  into.onWheel = memory.view.getUint8(at + 56) !== 0;
  into.wheel = memory.readInt64(at + 64);
  return into;
}

export function writeConfig(memory: Memory, at: number, from: Readonly<Config>): void {
  memory.writeInt64(at, whole("minDelay", from.minDelay, -(2 ** 53), 2 ** 53));
  memory.writeInt64(at + 8, whole("maxDelay", from.maxDelay, -(2 ** 53), 2 ** 53));
  memory.writeInt64(at + 16, whole("maxExtrapolation", from.maxExtrapolation, -(2 ** 53), 2 ** 53));
  memory.view.setFloat64(at + 24, from.wheelRadius, true);
  memory.view.setUint32(at + 32, whole("maxEvents", from.maxEvents, 0, 2 ** 32), true);
  memory.view.setUint8(at + 36, from.manualClock ? 1 : 0);
  memory.view.setUint8(at + 37, from.noWheels ? 1 : 0);
}

export function readFrameEvent(memory: Memory, at: number): FrameEvent {
  const record = memory.result + memory.view.getUint32(at + 4, true);
  switch (eventKindNames[memory.view.getUint32(at, true)] ?? "welcomed") {
    case "welcomed":
      return readWelcomed(memory, record);
    case "refused":
      return readRefused(memory, record);
    case "unmount":
      return readUnmount(memory, record);
    case "custom":
      return readCustom(memory, record);
    case "vehicle_created":
      return readVehicleCreated(memory, record);
    case "vehicle_removed":
      return readVehicleRemoved(memory, record);
    case "vehicle_trim_changed":
      return readVehicleTrimChanged(memory, record);
    case "vehicle_engine_changed":
      return readVehicleEngineChanged(memory, record);
    case "vehicle_damage_changed":
      return readVehicleDamageChanged(memory, record);
    case "vehicle_prop_changed":
      return readVehiclePropChanged(memory, record);
    case "vehicle_exploded":
      return readVehicleExploded(memory, record);
    case "vehicle_seats_changed":
      return readVehicleSeatsChanged(memory, record);
    case "vehicle_authority_changed":
      return readVehicleAuthorityChanged(memory, record);
    case "vehicle_simulation_changed":
      return readVehicleSimulationChanged(memory, record);
    case "vehicle_tuning_changed":
      return readVehicleTuningChanged(memory, record);
    case "vehicle_fuel_changed":
      return readVehicleFuelChanged(memory, record);
    case "vehicle_appearance_changed":
      return readVehicleAppearanceChanged(memory, record);
    case "vehicle_gear_changed":
      return readVehicleGearChanged(memory, record);
    case "vehicle_horn_changed":
      return readVehicleHornChanged(memory, record);
    case "vehicle_attached":
      return readVehicleAttached(memory, record);
    case "vehicle_detached":
      return readVehicleDetached(memory, record);
    case "placed":
      return readPlaced(memory, record);
    case "viewpoint_changed":
      return readViewpointChanged(memory, record);
    case "player_created":
      return readPlayerCreated(memory, record);
    case "player_removed":
      return readPlayerRemoved(memory, record);
    case "player_prop_changed":
      return readPlayerPropChanged(memory, record);
    case "player_stats_changed":
      return readPlayerStatsChanged(memory, record);
    case "player_phase_changed":
      return readPlayerPhaseChanged(memory, record);
    case "player_flags_changed":
      return readPlayerFlagsChanged(memory, record);
    case "respawning":
      return readRespawning(memory, record);
    case "damaged":
      return readDamaged(memory, record);
    case "hit_confirmed":
      return readHitConfirmed(memory, record);
    case "player_damaged":
      return readPlayerDamaged(memory, record);
    case "shot_traced":
      return readShotTraced(memory, record);
    case "terrain_mismatch":
      return readTerrainMismatch(memory, record);
    case "disconnected":
      return readDisconnected(memory, record);
  }
}

export function readWelcomed(memory: Memory, at: number, into = newWelcomed()): Welcomed {
  into.self = memory.readBigint(at) as PlayerId;
  return into;
}

export function readRefused(memory: Memory, at: number, into = newRefused()): Refused {
  into.request = memory.readText(at);
  into.status = statusNames[memory.view.getInt32(at + 8, true)] ?? "unknown";
  into.code = memory.readText(at + 12);
  into.vehicle = memory.readInt64(at + 24) as VehicleId;
  return into;
}

export function readPlace(memory: Memory, at: number, into = newPlace()): Place {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.seat = memory.view.getUint8(at + 8);
  return into;
}

export function writePlace(memory: Memory, at: number, from: Readonly<Place>): void {
  memory.writeInt64(at, whole("vehicle", from.vehicle, 0, 2 ** 53));
  memory.view.setUint8(at + 8, whole("seat", from.seat, 0, 2 ** 8));
}

export function readUnmount(memory: Memory, at: number, into = newUnmount()): Unmount {
  readPlace(memory, at, into.place);
  into.status = statusNames[memory.view.getInt32(at + 16, true)] ?? "unknown";
  return into;
}

export function readCustom(memory: Memory, at: number, into = newCustom()): Custom {
  into.data = memory.readBytes(at);
  return into;
}

export function readTerrainMismatch(memory: Memory, at: number, into = newTerrainMismatch()): TerrainMismatch {
  into.server = memory.readBigint(at) as Fingerprint;
  into.local = memory.readBigint(at + 8) as Fingerprint;
  return into;
}

export function readDisconnected(memory: Memory, at: number, into = newDisconnected()): Disconnected {
  into.code = memory.readText(at);
  into.message = memory.readText(at + 8);
  return into;
}

export function writeDriverInput(memory: Memory, at: number, from: Readonly<DriverInput>): void {
  memory.view.setFloat64(at, from.accelerate, true);
  memory.view.setFloat64(at + 8, from.right, true);
  memory.view.setFloat64(at + 16, from.lift, true);
  memory.view.setFloat64(at + 24, from.brake, true);
  memory.view.setUint8(at + 32, from.jump ? 1 : 0);
  memory.writeInt64(at + 40, whole("shift", from.shift, -(2 ** 53), 2 ** 53));
  memory.view.setUint8(at + 48, from.vacant ? 1 : 0);
}

export function writeSteering(memory: Memory, at: number, from: Readonly<Steering>): void {
  memory.writeInt64(at, whole("vehicle", from.vehicle, 0, 2 ** 53));
  writeDriverInput(memory, at + 8, from.input);
  memory.view.setUint8(at + 64, from.horn ? 1 : 0);
}

export function readQuat(memory: Memory, at: number, into = newQuat()): Quat {
  into.x = memory.view.getFloat64(at, true);
  into.y = memory.view.getFloat64(at + 8, true);
  into.z = memory.view.getFloat64(at + 16, true);
  into.w = memory.view.getFloat64(at + 24, true);
  return into;
}

export function writeQuat(memory: Memory, at: number, from: Readonly<Quat>): void {
  memory.view.setFloat64(at, from.x, true);
  memory.view.setFloat64(at + 8, from.y, true);
  memory.view.setFloat64(at + 16, from.z, true);
  memory.view.setFloat64(at + 24, from.w, true);
}

export function readDrivetrain(memory: Memory, at: number, into = newDrivetrain()): Drivetrain {
  into.steering = memory.view.getFloat64(at, true);
  into.throttle = memory.view.getFloat64(at + 8, true);
  into.brake = memory.view.getFloat64(at + 16, true);
  into.rpm = memory.view.getFloat64(at + 24, true);
  into.maxRpm = memory.view.getFloat64(at + 32, true);
  into.speed = memory.view.getFloat64(at + 40, true);
  into.wheelPhase = memory.view.getFloat64(at + 48, true);
  into.longitudinalLoad = memory.view.getFloat64(at + 56, true);
  into.lateralLoad = memory.view.getFloat64(at + 64, true);
  into.gear = memory.view.getInt8(at + 72);
  into.burnout = memory.view.getUint8(at + 73) !== 0;
  into.reversing = memory.view.getUint8(at + 74) !== 0;
  into.onGround = memory.view.getUint8(at + 75) !== 0;
  into.horn = memory.view.getUint8(at + 76) !== 0;
  return into;
}

export function writeDrivetrain(memory: Memory, at: number, from: Readonly<Drivetrain>): void {
  memory.view.setFloat64(at, from.steering, true);
  memory.view.setFloat64(at + 8, from.throttle, true);
  memory.view.setFloat64(at + 16, from.brake, true);
  memory.view.setFloat64(at + 24, from.rpm, true);
  memory.view.setFloat64(at + 32, from.maxRpm, true);
  memory.view.setFloat64(at + 40, from.speed, true);
  memory.view.setFloat64(at + 48, from.wheelPhase, true);
  memory.view.setFloat64(at + 56, from.longitudinalLoad, true);
  memory.view.setFloat64(at + 64, from.lateralLoad, true);
  memory.view.setInt8(at + 72, whole("gear", from.gear, -(2 ** 7), 2 ** 7));
  memory.view.setUint8(at + 73, from.burnout ? 1 : 0);
  memory.view.setUint8(at + 74, from.reversing ? 1 : 0);
  memory.view.setUint8(at + 75, from.onGround ? 1 : 0);
  memory.view.setUint8(at + 76, from.horn ? 1 : 0);
}

export function writeMotion(memory: Memory, at: number, from: Readonly<Motion>): void {
  writeVec(memory, at, from.position);
  writeQuat(memory, at + 24, from.rotation);
  writeVec(memory, at + 56, from.velocity);
  writeVec(memory, at + 80, from.spin);
  writeDrivetrain(memory, at + 104, from.drivetrain);
}

export function writeDriving(memory: Memory, at: number, from: Readonly<Driving>): void {
  memory.writeInt64(at, whole("vehicle", from.vehicle, 0, 2 ** 53));
  memory.writeInt64(at + 8, whole("carrier", from.carrier, 0, 2 ** 53));
  writeMotion(memory, at + 16, from.motion);
}

export function readPersonPose(memory: Memory, at: number, into = newPersonPose()): PersonPose {
  into.vehicle = memory.readInt64(at) as VehicleId;
  readVec(memory, at + 8, into.position);
  readVec(memory, at + 32, into.velocity);
  into.heading = memory.view.getFloat64(at + 56, true);
  into.pitch = memory.view.getFloat64(at + 64, true);
  into.stance = stanceNames[memory.view.getUint8(at + 72)] ?? "standing";
  into.bits = memory.view.getUint16(at + 74, true);
  return into;
}

export function writePersonPose(memory: Memory, at: number, from: Readonly<PersonPose>): void {
  memory.writeInt64(at, whole("vehicle", from.vehicle, 0, 2 ** 53));
  writeVec(memory, at + 8, from.position);
  writeVec(memory, at + 32, from.velocity);
  memory.view.setFloat64(at + 56, from.heading, true);
  memory.view.setFloat64(at + 64, from.pitch, true);
  memory.view.setUint8(at + 72, numberOf("stance", from.stance, stanceNames));
  memory.view.setUint16(at + 74, whole("bits", from.bits, 0, 2 ** 16), true);
}

export function writeControls(memory: Memory, at: number, from: Readonly<Controls>): void {
  writeSteering(memory, at, from.steering);
  writeDriving(memory, at + 72, from.driving);
  memory.view.setUint8(at + 272, from.hasPose ? 1 : 0);
  writePersonPose(memory, at + 280, from.pose);
}

export function readPrediction(memory: Memory, at: number, into = newPrediction()): Prediction {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.lead = memory.readInt64(at + 8);
  into.checks = memory.readInt64(at + 16);
  into.correction = memory.view.getFloat64(at + 24, true);
  return into;
}

export function readDashboard(memory: Memory, at: number, into = newDashboard()): Dashboard {
  into.kind = driveKindNames[memory.view.getUint8(at)] ?? "none";
  into.speed = memory.view.getFloat64(at + 8, true);
  into.climb = memory.view.getFloat64(at + 16, true);
  into.rpm = memory.view.getFloat64(at + 24, true);
  into.throttle = memory.view.getFloat64(at + 32, true);
  into.fuel = memory.view.getFloat64(at + 40, true);
  into.gear = memory.view.getInt8(at + 48);
  into.stalled = memory.view.getUint8(at + 49) !== 0;
  return into;
}

export function readReading(memory: Memory, at: number, into = newReading()): Reading {
  into.value = memory.view.getFloat64(at, true);
  into.max = memory.view.getFloat64(at + 8, true);
  into.fraction = memory.view.getFloat64(at + 16, true);
  into.regenEnabled = memory.view.getUint8(at + 24) !== 0;
  into.regenRate = memory.view.getFloat64(at + 32, true);
  into.regenDelay = memory.readInt64(at + 40);
  into.regenerating = memory.view.getUint8(at + 48) !== 0;
  return into;
}

export function readPose(memory: Memory, at: number, into = newPose()): Pose {
  readVec(memory, at, into.position);
  readQuat(memory, at + 24, into.rotation);
  return into;
}

export function readWheel(memory: Memory, at: number, into = newWheel()): Wheel {
  readPose(memory, at, into.hub);
  into.radius = memory.view.getFloat64(at + 56, true);
  return into;
}

export function readDrawnVehicle(memory: Memory, at: number, into = newDrawnVehicle()): DrawnVehicle {
  into.vehicle = memory.readInt64(at) as VehicleId;
  readVec(memory, at + 8, into.position);
  readQuat(memory, at + 32, into.rotation);
  readVec(memory, at + 64, into.velocity);
  readVec(memory, at + 88, into.spin);
  readDrivetrain(memory, at + 112, into.drivetrain);
  into.at = memory.readInt64(at + 192);
  into.on = memory.readInt64(at + 200) as VehicleId;
  memory.refillList(at + 208, 64, readWheel, into.wheels);
  return into;
}

export function readDrawnPerson(memory: Memory, at: number, into = newDrawnPerson()): DrawnPerson {
  into.player = memory.readBigint(at) as PlayerId;
  into.vehicle = memory.readInt64(at + 8) as VehicleId;
  readVec(memory, at + 16, into.position);
  readVec(memory, at + 40, into.velocity);
  into.heading = memory.view.getFloat64(at + 64, true);
  into.pitch = memory.view.getFloat64(at + 72, true);
  into.stance = stanceNames[memory.view.getUint8(at + 80)] ?? "standing";
  into.bits = memory.view.getUint16(at + 82, true);
  readQuat(memory, at + 88, into.rotation);
  readPersonPose(memory, at + 120, into.local);
  into.at = memory.readInt64(at + 200);
  return into;
}

export function readPacket(memory: Memory, at: number, into = newPacket()): Packet {
  into.channel = channelNames[memory.view.getUint8(at)] ?? "reliable";
  into.data = memory.readReusedBytes(at + 4, into);
  return into;
}

export function readFrame(memory: Memory, at: number, into = newFrame()): Frame {
  into.self = memory.readBigint(at) as PlayerId;
  into.serverTime = memory.readInt64(at + 8);
  readPlace(memory, at + 16, into.place);
  into.refusal = statusNames[memory.view.getInt32(at + 32, true)] ?? "unknown";
  into.refusalMessage = memory.readText(at + 36);
  readPrediction(memory, at + 48, into.prediction);
  into.hasDashboard = memory.view.getUint8(at + 80) !== 0;
  readDashboard(memory, at + 88, into.dashboard);
  readReading(memory, at + 144, into.health);
  readReading(memory, at + 200, into.stamina);
  into.events = memory.readList(at + 256, 8, readFrameEvent);
  memory.refillList(at + 264, 216, readDrawnVehicle, into.vehicles);
  memory.refillList(at + 272, 208, readDrawnPerson, into.people);
  memory.refillList(at + 280, 12, readPacket, into.packets);
  return into;
}

export function readSeatPoints(memory: Memory, at: number, into = newSeatPoints()): SeatPoints {
  readVec(memory, at, into.position);
  readVec(memory, at + 24, into.exit);
  return into;
}

export function readWheelMount(memory: Memory, at: number, into = newWheelMount()): WheelMount {
  readVec(memory, at, into.mount);
  into.reach = memory.view.getFloat64(at + 24, true);
  into.radius = memory.view.getFloat64(at + 32, true);
  into.shoulder = memory.view.getFloat64(at + 40, true);
  into.lock = memory.view.getFloat64(at + 48, true);
  return into;
}

export function readModel(memory: Memory, at: number, into = newModel()): Model {
  into.kind = driveKindNames[memory.view.getUint8(at)] ?? "none";
  into.mass = memory.view.getFloat64(at + 8, true);
  readVec(memory, at + 16, into.center);
  readBox(memory, at + 40, into.bounds);
  into.radius = memory.view.getFloat64(at + 88, true);
  into.spawnHeight = memory.view.getFloat64(at + 96, true);
  readVec(memory, at + 104, into.hitch);
  readVec(memory, at + 128, into.coupler);
  into.maxRpm = memory.view.getFloat64(at + 152, true);
  into.hull = memory.readList(at + 160, 48, readBox);
  into.seats = memory.readList(at + 168, 48, readSeatPoints);
  into.wheels = memory.readList(at + 176, 56, readWheelMount);
  into.definition = memory.readText(at + 184);
  return into;
}

export function readPlaced(memory: Memory, at: number, into = newPlaced()): Placed {
  readVec(memory, at, into.position);
  into.sequence = memory.view.getUint32(at + 24, true);
  return into;
}

export function readViewpointChanged(memory: Memory, at: number, into = newViewpointChanged()): ViewpointChanged {
  into.away = memory.view.getUint8(at) !== 0;
  into.vehicle = memory.readInt64(at + 8) as VehicleId;
  into.player = memory.readBigint(at + 16) as PlayerId;
  readVec(memory, at + 24, into.position);
  return into;
}

export function readLastHit(memory: Memory, at: number, into = newLastHit()): LastHit {
  into.attacker = memory.readBigint(at) as PlayerId;
  into.amount = memory.view.getFloat64(at + 8, true);
  into.kind = memory.readText(at + 16);
  into.bodyPart = memory.readText(at + 24);
  return into;
}

export function readStats(memory: Memory, at: number, into = newStats()): Stats {
  readReading(memory, at, into.health);
  readReading(memory, at + 56, into.stamina);
  into.armour = memory.view.getFloat64(at + 112, true);
  into.godMode = memory.view.getUint8(at + 120) !== 0;
  readLastHit(memory, at + 128, into.lastHit);
  into.revision = memory.readInt64(at + 160);
  into.authority = memory.readInt64(at + 168);
  return into;
}

export function readDeath(memory: Memory, at: number, into = newDeath()): Death {
  into.killer = memory.readBigint(at) as PlayerId;
  into.cause = memory.readText(at + 8);
  into.weapon = memory.readText(at + 16);
  readVec(memory, at + 24, into.impulse);
  return into;
}

export function readLife(memory: Memory, at: number, into = newLife()): Life {
  into.phase = phaseNames[memory.view.getUint8(at)] ?? "alive";
  into.isDead = memory.view.getUint8(at + 1) !== 0;
  into.flags = memory.view.getUint32(at + 4, true);
  into.number = memory.view.getUint32(at + 8, true);
  readDeath(memory, at + 16, into.death);
  into.revision = memory.readInt64(at + 64);
  return into;
}

export function readProp(memory: Memory, at: number, into = newProp()): Prop {
  into.key = memory.readText(at);
  into.value = memory.readBytes(at + 8);
  return into;
}

export function readPlayer(memory: Memory, at: number, into = newPlayer()): Player {
  into.id = memory.readBigint(at) as PlayerId;
  readStats(memory, at + 8, into.stats);
  readLife(memory, at + 184, into.life);
  into.props = memory.readList(at + 256, 16, readProp);
  return into;
}

export function readPlayerCreated(memory: Memory, at: number, into = newPlayerCreated()): PlayerCreated {
  readPlayer(memory, at, into.player);
  return into;
}

export function readPlayerRemoved(memory: Memory, at: number, into = newPlayerRemoved()): PlayerRemoved {
  into.player = memory.readBigint(at) as PlayerId;
  into.reason = reasonNames[memory.view.getUint8(at + 8)] ?? "none";
  return into;
}

export function readPlayerPropChanged(memory: Memory, at: number, into = newPlayerPropChanged()): PlayerPropChanged {
  into.player = memory.readBigint(at) as PlayerId;
  into.key = memory.readText(at + 8);
  into.value = memory.readBytes(at + 16);
  into.deleted = memory.view.getUint8(at + 24) !== 0;
  return into;
}

export function readPlayerStatsChanged(memory: Memory, at: number, into = newPlayerStatsChanged()): PlayerStatsChanged {
  into.player = memory.readBigint(at) as PlayerId;
  readStats(memory, at + 8, into.stats);
  return into;
}

export function readPlayerPhaseChanged(memory: Memory, at: number, into = newPlayerPhaseChanged()): PlayerPhaseChanged {
  into.player = memory.readBigint(at) as PlayerId;
  readLife(memory, at + 8, into.life);
  into.previous = phaseNames[memory.view.getUint8(at + 80)] ?? "alive";
  return into;
}

export function readPlayerFlagsChanged(memory: Memory, at: number, into = newPlayerFlagsChanged()): PlayerFlagsChanged {
  into.player = memory.readBigint(at) as PlayerId;
  into.flags = memory.view.getUint32(at + 8, true);
  into.previous = memory.view.getUint32(at + 12, true);
  return into;
}

export function readRespawning(memory: Memory, at: number, into = newRespawning()): Respawning {
  into.life = memory.view.getUint32(at, true);
  readVec(memory, at + 8, into.position);
  into.heading = memory.view.getFloat64(at + 32, true);
  return into;
}

export function readDamaged(memory: Memory, at: number, into = newDamaged()): Damaged {
  into.attacker = memory.readBigint(at) as PlayerId;
  into.amount = memory.view.getFloat64(at + 8, true);
  readVec(memory, at + 16, into.direction);
  into.bodyPart = memory.readText(at + 40);
  into.health = memory.view.getFloat64(at + 48, true);
  into.maxHealth = memory.view.getFloat64(at + 56, true);
  return into;
}

export function readHitConfirmed(memory: Memory, at: number, into = newHitConfirmed()): HitConfirmed {
  into.victim = memory.readBigint(at) as PlayerId;
  into.amount = memory.view.getFloat64(at + 8, true);
  into.bodyPart = memory.readText(at + 16);
  into.lethal = memory.view.getUint8(at + 24) !== 0;
  return into;
}

export function readPlayerDamaged(memory: Memory, at: number, into = newPlayerDamaged()): PlayerDamaged {
  into.victim = memory.readBigint(at) as PlayerId;
  into.attacker = memory.readBigint(at + 8) as PlayerId;
  into.amount = memory.view.getFloat64(at + 16, true);
  into.bodyPart = memory.readText(at + 24);
  into.health = memory.view.getFloat64(at + 32, true);
  into.maxHealth = memory.view.getFloat64(at + 40, true);
  return into;
}

export function readShotTraced(memory: Memory, at: number, into = newShotTraced()): ShotTraced {
  into.sequence = memory.view.getUint32(at, true);
  into.vehicle = memory.readInt64(at + 8) as VehicleId;
  into.player = memory.readBigint(at + 16) as PlayerId;
  into.bodyPart = bodyPartNames[memory.view.getUint8(at + 24)] ?? "none";
  into.terrain = memory.view.getUint8(at + 25) !== 0;
  readVec(memory, at + 32, into.point);
  return into;
}

export function readPlayerIds(memory: Memory, at: number, into = newPlayerIds()): PlayerIds {
  into.players = memory.readList(at, 8, (_, item) => memory.readBigint(item) as PlayerId);
  return into;
}

export function writeMemberPose(memory: Memory, at: number, from: Readonly<MemberPose>): void {
  memory.writeInt64(at, whole("vehicle", from.vehicle, 0, 2 ** 53));
  writeVec(memory, at + 8, from.position);
  writeQuat(memory, at + 32, from.rotation);
}

export function writeOpening(memory: Memory, at: number, from: Readonly<Opening>): void {
  memory.view.setUint8(at, whole("door", from.door, 0, 2 ** 8));
  memory.view.setUint8(at + 1, from.window ? 1 : 0);
  memory.view.setUint8(at + 2, from.open ? 1 : 0);
}

export function readDamage(memory: Memory, at: number, into = newDamage()): Damage {
  into.health = memory.view.getFloat64(at, true);
  for (let i = 0; i < 30; i++) into.body[i] = memory.view.getFloat64(at + 8 + 8 * i, true);
  into.glass = memory.view.getUint32(at + 248, true);
  into.lights = memory.view.getUint32(at + 252, true);
  into.tires = memory.readBigint(at + 256);
  into.destroyed = memory.view.getUint8(at + 264) !== 0;
  into.exploded = memory.view.getUint8(at + 265) !== 0;
  return into;
}

export function writeDamage(memory: Memory, at: number, from: Readonly<Damage>): void {
  memory.view.setFloat64(at, from.health, true);
  for (let i = 0; i < 30; i++) memory.view.setFloat64(at + 8 + 8 * i, from.body[i] ?? 0, true);
  memory.view.setUint32(at + 248, whole("glass", from.glass, 0, 2 ** 32), true);
  memory.view.setUint32(at + 252, whole("lights", from.lights, 0, 2 ** 32), true);
  memory.view.setBigUint64(at + 256, unsigned64("tires", from.tires), true);
  memory.view.setUint8(at + 264, from.destroyed ? 1 : 0);
  memory.view.setUint8(at + 265, from.exploded ? 1 : 0);
}

export function writeShotRay(memory: Memory, at: number, from: Readonly<ShotRay>): void {
  writeVec(memory, at, from.origin);
  writeVec(memory, at + 24, from.direction);
  memory.view.setFloat64(at + 48, from.reach, true);
}

export function readShot(memory: Memory, at: number, into = newShot()): Shot {
  into.sequence = memory.view.getUint32(at, true);
  into.found = memory.view.getUint8(at + 4) !== 0;
  readVec(memory, at + 8, into.point);
  readVec(memory, at + 32, into.normal);
  into.distance = memory.view.getFloat64(at + 56, true);
  readVec(memory, at + 64, into.local);
  into.player = memory.readBigint(at + 88) as PlayerId;
  into.bodyPart = bodyPartNames[memory.view.getUint8(at + 96)] ?? "none";
  into.life = memory.view.getUint32(at + 100, true);
  into.through = memory.readInt64(at + 104) as VehicleId;
  into.vehicle = memory.readInt64(at + 112) as VehicleId;
  into.cell = memory.view.getUint32(at + 120, true);
  into.onWheel = memory.view.getUint8(at + 124) !== 0;
  into.wheel = memory.view.getUint32(at + 128, true);
  into.terrain = memory.view.getUint8(at + 132) !== 0;
  into.surface = memory.view.getUint16(at + 134, true);
  return into;
}

export function writeSolid(memory: Memory, at: number, from: Readonly<Solid>): void {
  writeBox(memory, at, from.box);
  memory.view.setFloat64(at + 48, from.grip, true);
  writeSurface(memory, at + 56, from.surface);
}

export function writeHeightGrid(memory: Memory, at: number, from: Readonly<HeightGrid>): void {
  memory.view.setFloat64(at, from.x, true);
  memory.view.setFloat64(at + 8, from.z, true);
  memory.view.setFloat64(at + 16, from.cellSize, true);
  memory.view.setUint32(at + 24, whole("columns", from.columns, 0, 2 ** 32), true);
  memory.view.setUint32(at + 28, whole("rows", from.rows, 0, 2 ** 32), true);
}

export function readTuning(memory: Memory, at: number, into = newTuning()): Tuning {
  into.torqueScale = memory.view.getFloat64(at, true);
  into.gripScale = memory.view.getFloat64(at + 8, true);
  into.topSpeedScale = memory.view.getFloat64(at + 16, true);
  into.immobilized = memory.view.getUint8(at + 24) !== 0;
  return into;
}

export function readPaint(memory: Memory, at: number, into = newPaint()): Paint {
  into.r = memory.view.getUint8(at);
  into.g = memory.view.getUint8(at + 1);
  into.b = memory.view.getUint8(at + 2);
  return into;
}

export function readCollisionFilter(memory: Memory, at: number, into = newCollisionFilter()): CollisionFilter {
  into.group = memory.view.getUint8(at);
  into.ignores = memory.view.getUint32(at + 4, true);
  return into;
}

export function readTrim(memory: Memory, at: number, into = newTrim()): Trim {
  into.flags = memory.view.getUint16(at, true);
  readPaint(memory, at + 2, into.primary);
  readPaint(memory, at + 5, into.secondary);
  into.doors = memory.view.getUint8(at + 8);
  into.windows = memory.view.getUint8(at + 9);
  into.electricsStamp = memory.readInt64(at + 16);
  readCollisionFilter(memory, at + 24, into.collision);
  return into;
}

export function readDamageStamp(memory: Memory, at: number, into = newDamageStamp()): DamageStamp {
  into.repairs = memory.readInt64(at);
  into.healed = memory.readInt64(at + 8);
  return into;
}

export function readOccupant(memory: Memory, at: number, into = newOccupant()): Occupant {
  into.player = memory.readBigint(at) as PlayerId;
  into.seat = memory.view.getUint8(at + 8);
  return into;
}

export function readVehicle(memory: Memory, at: number, into = newVehicle()): Vehicle {
  into.id = memory.readInt64(at) as VehicleId;
  readVec(memory, at + 8, into.position);
  readQuat(memory, at + 32, into.rotation);
  readVec(memory, at + 64, into.velocity);
  readVec(memory, at + 88, into.spin);
  readDrivetrain(memory, at + 112, into.drivetrain);
  into.holder = memory.readBigint(at + 192) as PlayerId;
  into.local = memory.view.getUint8(at + 200) !== 0;
  into.epoch = memory.readInt64(at + 208);
  into.mode = modeNames[memory.view.getUint8(at + 216)] ?? "client";
  into.hasModel = memory.view.getUint8(at + 217) !== 0;
  readTuning(memory, at + 224, into.tuning);
  into.fuel = memory.view.getFloat64(at + 256, true);
  into.record = memory.readText(at + 264);
  into.appearance = memory.readText(at + 272);
  into.revision = memory.readInt64(at + 280);
  readTrim(memory, at + 288, into.trim);
  readDamage(memory, at + 320, into.damage);
  readDamageStamp(memory, at + 592, into.damageStamp);
  into.seats = memory.view.getUint32(at + 608, true);
  into.occupants = memory.readList(at + 612, 16, readOccupant);
  into.props = memory.readList(at + 620, 16, readProp);
  return into;
}

export function readVehicleCreated(memory: Memory, at: number, into = newVehicleCreated()): VehicleCreated {
  readVehicle(memory, at, into.vehicle);
  return into;
}

export function readVehicleRemoved(memory: Memory, at: number, into = newVehicleRemoved()): VehicleRemoved {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.reason = reasonNames[memory.view.getUint8(at + 8)] ?? "none";
  return into;
}

export function readVehicleTrimChanged(memory: Memory, at: number, into = newVehicleTrimChanged()): VehicleTrimChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.revision = memory.readInt64(at + 8);
  into.flags = memory.view.getUint16(at + 16, true);
  readPaint(memory, at + 18, into.primary);
  readPaint(memory, at + 21, into.secondary);
  into.doors = memory.view.getUint8(at + 24);
  into.windows = memory.view.getUint8(at + 25);
  into.electricsStamp = memory.readInt64(at + 32);
  readCollisionFilter(memory, at + 40, into.collision);
  return into;
}

export function readVehicleEngineChanged(memory: Memory, at: number, into = newVehicleEngineChanged()): VehicleEngineChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.on = memory.view.getUint8(at + 8) !== 0;
  return into;
}

export function readVehicleDamageChanged(memory: Memory, at: number, into = newVehicleDamageChanged()): VehicleDamageChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.revision = memory.readInt64(at + 8);
  readDamage(memory, at + 16, into.damage);
  readDamageStamp(memory, at + 288, into.stamp);
  into.reverted = memory.view.getUint8(at + 304) !== 0;
  return into;
}

export function readVehiclePropChanged(memory: Memory, at: number, into = newVehiclePropChanged()): VehiclePropChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.key = memory.readText(at + 8);
  into.value = memory.readBytes(at + 16);
  into.deleted = memory.view.getUint8(at + 24) !== 0;
  return into;
}

export function readVehicleExploded(memory: Memory, at: number, into = newVehicleExploded()): VehicleExploded {
  into.vehicle = memory.readInt64(at) as VehicleId;
  return into;
}

export function readVehicleSeatsChanged(memory: Memory, at: number, into = newVehicleSeatsChanged()): VehicleSeatsChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.revision = memory.readInt64(at + 8);
  into.occupants = memory.readList(at + 16, 16, readOccupant);
  return into;
}

export function readVehicleAuthorityChanged(memory: Memory, at: number, into = newVehicleAuthorityChanged()): VehicleAuthorityChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.holder = memory.readBigint(at + 8) as PlayerId;
  into.local = memory.view.getUint8(at + 16) !== 0;
  into.epoch = memory.readInt64(at + 24);
  into.reason = reasonNames[memory.view.getUint8(at + 32)] ?? "none";
  into.snap = memory.view.getUint8(at + 33) !== 0;
  readPose(memory, at + 40, into.pose);
  readVec(memory, at + 96, into.velocity);
  readVec(memory, at + 120, into.spin);
  return into;
}

export function readVehicleSimulationChanged(memory: Memory, at: number, into = newVehicleSimulationChanged()): VehicleSimulationChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.mode = modeNames[memory.view.getUint8(at + 8)] ?? "client";
  into.hasModel = memory.view.getUint8(at + 9) !== 0;
  into.seats = memory.view.getUint32(at + 12, true);
  return into;
}

export function readVehicleTuningChanged(memory: Memory, at: number, into = newVehicleTuningChanged()): VehicleTuningChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  readTuning(memory, at + 8, into.tuning);
  return into;
}

export function readVehicleFuelChanged(memory: Memory, at: number, into = newVehicleFuelChanged()): VehicleFuelChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.fuel = memory.view.getFloat64(at + 8, true);
  return into;
}

export function readVehicleAppearanceChanged(memory: Memory, at: number, into = newVehicleAppearanceChanged()): VehicleAppearanceChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.appearance = memory.readText(at + 8);
  return into;
}

export function readVehicleGearChanged(memory: Memory, at: number, into = newVehicleGearChanged()): VehicleGearChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.from = memory.view.getInt8(at + 8);
  into.to = memory.view.getInt8(at + 9);
  return into;
}

export function readVehicleHornChanged(memory: Memory, at: number, into = newVehicleHornChanged()): VehicleHornChanged {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.on = memory.view.getUint8(at + 8) !== 0;
  return into;
}

export function readAttachment(memory: Memory, at: number, into = newAttachment()): Attachment {
  into.parent = memory.readInt64(at) as VehicleId;
  into.kind = jointKindNames[memory.view.getUint8(at + 8)] ?? "ball";
  readVec(memory, at + 16, into.hitch);
  readVec(memory, at + 40, into.coupler);
  readQuat(memory, at + 64, into.rotation);
  readVec(memory, at + 96, into.axis);
  into.limited = memory.view.getUint8(at + 120) !== 0;
  into.minAngle = memory.view.getFloat64(at + 128, true);
  into.maxAngle = memory.view.getFloat64(at + 136, true);
  into.length = memory.view.getFloat64(at + 144, true);
  into.breakForce = memory.view.getFloat64(at + 152, true);
  into.passThrough = memory.view.getUint8(at + 160) !== 0;
  return into;
}

export function readVehicleAttached(memory: Memory, at: number, into = newVehicleAttached()): VehicleAttached {
  into.vehicle = memory.readInt64(at) as VehicleId;
  readAttachment(memory, at + 8, into.attachment);
  into.initial = memory.view.getUint8(at + 176) !== 0;
  return into;
}

export function readVehicleDetached(memory: Memory, at: number, into = newVehicleDetached()): VehicleDetached {
  into.vehicle = memory.readInt64(at) as VehicleId;
  into.parent = memory.readInt64(at + 8) as VehicleId;
  into.reason = reasonNames[memory.view.getUint8(at + 16)] ?? "none";
  return into;
}

export function readVehicleIds(memory: Memory, at: number, into = newVehicleIds()): VehicleIds {
  into.vehicles = memory.readList(at, 8, (_, item) => memory.readInt64(item) as VehicleId);
  return into;
}

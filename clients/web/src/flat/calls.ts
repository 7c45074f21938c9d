// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

import {
  channelNames,
  readAttachment,
  readDrawnPerson,
  readDrawnVehicle,
  readFrame,
  readHit,
  readModel,
  readModelHit,
  readPlayer,
  readPlayerIds,
  readShot,
  readVehicle,
  readVehicleIds,
  upNames,
  writeBlock,
  writeBlockPart,
  writeBlockRange,
  writeBox,
  writeCast,
  writeConfig,
  writeControls,
  writeDamage,
  writeDriving,
  writeHeightGrid,
  writeMemberPose,
  writeOpening,
  writePersonPose,
  writePlace,
  writeShotRay,
  writeSolid,
  writeSteering,
  writeSurface,
  writeVec,
} from "./codecs.js";
import { numberOf, unsigned64, whole } from "./error.js";
import type {
  Attachment,
  Block,
  BlockPart,
  BlockRange,
  Box,
  Cast,
  Channel,
  ClientHandle,
  Config,
  Controls,
  Damage,
  DrawnPerson,
  DrawnVehicle,
  Driving,
  Frame,
  HeightGrid,
  Hit,
  Instant,
  MemberPose,
  Model,
  ModelHit,
  Opening,
  PersonPose,
  Place,
  Player,
  PlayerId,
  PlayerIds,
  Seat,
  Shot,
  ShotRay,
  Solid,
  Steering,
  Surface,
  Sweep,
  TerrainHandle,
  Up,
  Vec,
  Vehicle,
  VehicleFlags,
  VehicleId,
  VehicleIds,
} from "./records.js";
import type { Runtime } from "./runtime.js";

/** The calls as the wasm module exports them. Each returns the number of a status. */
export interface Exports {
  newBlockGrid(size: number, extent: number, palette: number, paletteCount: number, parts: number, partsCount: number, terrain: number): number;
  setBlocks(terrain: number, cells: number, indexes: number, indexesCount: number): number;
  setSweep(client: number, sweep: number): number;
  castAtTerrain(terrain: number, up: number, cast: number, hit: number): number;
  findModelHit(client: number, vehicle: number, cast: number, modelHit: number): number;
  newChunks(terrain: number): number;
  setChunk(terrain: number, key: number, part: number): number;
  newClient(config: number, standIn: number, standInLength: number, client: number): number;
  freeClient(client: number): number;
  setTime(client: number, now: number): number;
  receive(client: number, packet: number, packetCount: number): number;
  replay(client: number): number;
  tick(client: number, controls: number, frame: number, capacity: number, size: number): number;
  poll(client: number, frame: number, capacity: number, size: number): number;
  findModel(client: number, vehicle: number, found: number, capacity: number, size: number): number;
  findPlayer(client: number, player: bigint, found: number, capacity: number, size: number): number;
  findDrawnPerson(client: number, player: bigint, drawnPerson: number): number;
  listPlayers(client: number, list: number, capacity: number, size: number): number;
  enter(client: number, vehicle: number, seat: number): number;
  exit(client: number, vehicle: number): number;
  setMounted(client: number, place: number): number;
  checkOccupant(client: number, player: bigint, place: number): number;
  steer(client: number, steering: number): number;
  drive(client: number, driving: number, members: number, membersCount: number): number;
  hitch(client: number, vehicle: number): number;
  unhitch(client: number, vehicle: number): number;
  reportBreak(client: number, vehicle: number): number;
  reportElectrics(client: number, vehicle: number, on: number): number;
  reportOpening(client: number, vehicle: number, opening: number): number;
  observeDamage(client: number, vehicle: number, observed: number): number;
  setPose(client: number, pose: number): number;
  walk(client: number, position: number): number;
  spend(client: number, amount: number): number;
  reportLanding(client: number, speed: number): number;
  confirm(client: number): number;
  send(client: number, channel: number, data: number, dataCount: number): number;
  shoot(client: number, ray: number, weapon: number, weaponLength: number, shot: number): number;
  setTerrain(client: number, terrain: number): number;
  freeTerrain(terrain: number): number;
  newPlane(height: number, surface: number, terrain: number): number;
  newSea(level: number, terrain: number): number;
  newPool(box: number, terrain: number): number;
  newBoxes(solids: number, solidsCount: number, terrain: number): number;
  newHeightfield(grid: number, heights: number, heightsCount: number, surfaces: number, surfacesCount: number, surfaceIndexes: number, surfaceIndexesCount: number, terrain: number): number;
  newMesh(coordinates: number, coordinatesCount: number, corners: number, cornersCount: number, surfaces: number, surfacesCount: number, surfaceIndexes: number, surfaceIndexesCount: number, terrain: number): number;
  newUnion(parts: number, partsCount: number, terrain: number): number;
  findVehicle(client: number, vehicle: number, found: number, capacity: number, size: number): number;
  findDrawnVehicle(client: number, vehicle: number, found: number, capacity: number, size: number): number;
  findAttachment(client: number, vehicle: number, attachment: number): number;
  listVehicles(client: number, list: number, capacity: number, size: number): number;
  listAssembly(client: number, vehicle: number, list: number, capacity: number, size: number): number;
}

/** The calls that belong to no client. */
export class Calls {
  constructor(protected readonly runtime: Runtime) {}

  /**
   * Makes a block world with air around it, whose blocks are a size in metres wide. Each cell holds an
   * index into a palette of up to 256 kinds, and starts at 0.
   */
  newBlockGrid(size: number, extent: Readonly<BlockRange>, palette: readonly Block[], parts: readonly BlockPart[]): TerrainHandle {
    const memory = this.runtime.begin();
    const extentAt = memory.reserve(24);
    writeBlockRange(memory, extentAt, extent);
    const paletteAt = memory.putList(palette, 40, (at, item) => {
      writeBlock(memory, at, item);
    });
    const partsAt = memory.putList(parts, 56, (at, item) => {
      writeBlockPart(memory, at, item);
    });
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newBlockGrid(size, extentAt, paletteAt, palette.length, partsAt, parts.length, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /**
   * Gives cells of a block world their indexes into its palette. They run along X first, then Z, then Y.
   * A frame that runs on another thread meanwhile may see some of the cells changed, and not others.
   */
  setBlocks(terrain: TerrainHandle, cells: Readonly<BlockRange>, indexes: Uint8Array): void {
    const memory = this.runtime.begin();
    const cellsAt = memory.reserve(24);
    writeBlockRange(memory, cellsAt, cells);
    const status = this.runtime.exports.setBlocks(whole("terrain", terrain, 0, 2 ** 32), cellsAt, memory.putBytes(indexes), indexes.length);
    this.runtime.check(status);
  }

  /** Gives what a cast meets in a terrain, whose world has this axis up. */
  castAtTerrain(terrain: TerrainHandle, up: Up, cast: Readonly<Cast>, into?: Hit): Hit {
    const memory = this.runtime.begin();
    const castAt = memory.reserve(88);
    writeCast(memory, castAt, cast);
    const resultAt = memory.reserve(64);
    const status = this.runtime.exports.castAtTerrain(whole("terrain", terrain, 0, 2 ** 32), numberOf("up", up, upNames), castAt, resultAt);
    this.runtime.check(status);
    return readHit(memory, resultAt, into);
  }

  /** Makes an empty terrain, for a game that loads its world piece by piece with `setChunk`. */
  newChunks(): TerrainHandle {
    const memory = this.runtime.begin();
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newChunks(resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /**
   * Puts a part in a terrain from `newChunks`, under a key of the game's choosing, or with part 0 takes it out.
   * Prediction goes on meanwhile. The part must have no chunks of its own.
   */
  setChunk(terrain: TerrainHandle, key: number, part: TerrainHandle): void {
    this.runtime.begin();
    const status = this.runtime.exports.setChunk(whole("terrain", terrain, 0, 2 ** 32), whole("key", key, 0, 2 ** 32), whole("part", part, 0, 2 ** 32));
    this.runtime.check(status);
  }

  /**
   * Makes a client, whose first frame has its hello to send. The stand-in is empty, or the JSON
   * of the definition that the server has set as the shape of vehicles without a model.
   */
  protected newClient(config: Readonly<Config>, standIn: string): ClientHandle {
    const memory = this.runtime.begin();
    const configAt = memory.reserve(40);
    writeConfig(memory, configAt, config);
    const standInBytes = memory.encode(standIn);
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newClient(configAt, memory.putBytes(standInBytes), standInBytes.length, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as ClientHandle;
  }

  /** Ends a handle. Clients and other terrains that use the terrain keep it. */
  freeTerrain(terrain: TerrainHandle): void {
    this.runtime.begin();
    const status = this.runtime.exports.freeTerrain(whole("terrain", terrain, 0, 2 ** 32));
    this.runtime.check(status);
  }

  /** Makes level ground without end, at a height in metres. */
  newPlane(height: number, surface: Readonly<Surface>): TerrainHandle {
    const memory = this.runtime.begin();
    const surfaceAt = memory.reserve(24);
    writeSurface(memory, surfaceAt, surface);
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newPlane(height, surfaceAt, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /** Makes water without end or bottom, up to a level in metres. Ground that rises above it is dry. */
  newSea(level: number): TerrainHandle {
    const memory = this.runtime.begin();
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newSea(level, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /** Makes a box full of water. */
  newPool(box: Readonly<Box>): TerrainHandle {
    const memory = this.runtime.begin();
    const boxAt = memory.reserve(48);
    writeBox(memory, boxAt, box);
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newPool(boxAt, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /** Makes terrain of any number of static boxes. */
  newBoxes(solids: readonly Solid[]): TerrainHandle {
    const memory = this.runtime.begin();
    const solidsAt = memory.putList(solids, 80, (at, item) => {
      writeSolid(memory, at, item);
    });
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newBoxes(solidsAt, solids.length, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /**
   * Makes ground that is solid below, from heights in metres, row by row. The cell that starts at each sample
   * has the surface that its index picks. Without indexes all have the first surface, and without surfaces all are tarmac.
   */
  newHeightfield(grid: Readonly<HeightGrid>, heights: ArrayLike<number>, surfaces: readonly Surface[], surfaceIndexes: ArrayLike<number>): TerrainHandle {
    const memory = this.runtime.begin();
    const gridAt = memory.reserve(32);
    writeHeightGrid(memory, gridAt, grid);
    const heightsAt = memory.putList(heights, 4, (at, item) => {
      memory.view.setFloat32(at, item, true);
    });
    const surfacesAt = memory.putList(surfaces, 24, (at, item) => {
      writeSurface(memory, at, item);
    });
    const surfaceIndexesAt = memory.putList(surfaceIndexes, 2, (at, item) => {
      memory.view.setUint16(at, whole("surfaceIndexes", item, 0, 2 ** 16), true);
    });
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newHeightfield(gridAt, heightsAt, heights.length, surfacesAt, surfaces.length, surfaceIndexesAt, surfaceIndexes.length, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /**
   * Makes terrain of triangles that are solid from both sides. Each three coordinates are a vertex in metres, and each
   * three corners are the indexes of a triangle's vertices. Each triangle has a surface as a heightfield's cell does.
   */
  newMesh(coordinates: ArrayLike<number>, corners: ArrayLike<number>, surfaces: readonly Surface[], surfaceIndexes: ArrayLike<number>): TerrainHandle {
    const memory = this.runtime.begin();
    const coordinatesAt = memory.putList(coordinates, 8, (at, item) => {
      memory.view.setFloat64(at, item, true);
    });
    const cornersAt = memory.putList(corners, 4, (at, item) => {
      memory.view.setUint32(at, whole("corners", item, 0, 2 ** 32), true);
    });
    const surfacesAt = memory.putList(surfaces, 24, (at, item) => {
      writeSurface(memory, at, item);
    });
    const surfaceIndexesAt = memory.putList(surfaceIndexes, 2, (at, item) => {
      memory.view.setUint16(at, whole("surfaceIndexes", item, 0, 2 ** 16), true);
    });
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newMesh(coordinatesAt, coordinates.length, cornersAt, corners.length, surfacesAt, surfaces.length, surfaceIndexesAt, surfaceIndexes.length, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }

  /** Makes the terrain that has all of the parts. */
  newUnion(parts: readonly TerrainHandle[]): TerrainHandle {
    const memory = this.runtime.begin();
    const partsAt = memory.putList(parts, 4, (at, item) => {
      memory.view.setUint32(at, whole("parts", item, 0, 2 ** 32), true);
    });
    const resultAt = memory.reserve(4);
    const status = this.runtime.exports.newUnion(partsAt, parts.length, resultAt);
    this.runtime.check(status);
    return memory.view.getUint32(resultAt, true) as TerrainHandle;
  }
}

/** The calls on one client. */
export class ClientCalls {
  protected sweep: Sweep | undefined;

  constructor(
    protected readonly runtime: Runtime,
    private readonly handle: ClientHandle,
  ) {}

  /**
   * Gives a client the game's own sweep test, for a game that has no terrain to give. It keeps nearby vehicles out
   * of walls and the ground, and stops shots. It is called during `tick` and `shoot`, on their thread. With none, the terrain is used.
   */
  setSweep(sweep: Sweep | undefined): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.setSweep(this.handle, sweep ? 1 : 0);
    this.runtime.check(status);
    this.sweep = sweep;
  }

  /** Gives where a cast in a vehicle's own frame first meets its hull or a wheel, if it has a model. */
  findModelHit(vehicle: VehicleId, cast: Readonly<Cast>, into?: ModelHit): ModelHit | undefined {
    const memory = this.runtime.begin(this.sweep);
    const castAt = memory.reserve(88);
    writeCast(memory, castAt, cast);
    const resultAt = memory.reserve(72);
    const status = this.runtime.exports.findModelHit(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), castAt, resultAt);
    if (!this.runtime.found(status)) return undefined;
    return readModelHit(memory, resultAt, into);
  }

  /** Ends a client, and closes its connection if it has one. */
  protected freeClient(): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.freeClient(this.handle);
    this.runtime.check(status);
  }

  /** Gives the time to a client with a manual clock, which starts at 0 and never goes back. */
  setTime(now: Instant): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.setTime(this.handle, whole("now", now, -(2 ** 53), 2 ** 53));
    this.runtime.check(status);
  }

  /**
   * Takes one packet from the server, from either channel, and keeps none of its bytes. A packet that it
   * refuses has changed nothing. If the events are full, run a frame and give it the same packet again.
   */
  receive(packet: Uint8Array): void {
    const memory = this.runtime.begin(this.sweep);
    const status = this.runtime.exports.receive(this.handle, memory.putBytes(packet), packet.length);
    this.runtime.check(status);
  }

  /** Raises the events of streaming in again, for everything in view. It is for a game that has reloaded its world. */
  replay(): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.replay(this.handle);
    this.runtime.check(status);
  }

  /**
   * Runs one frame: it applies the controls, advances what is drawn, and gives the events, poses and packets.
   * If the buffer is short, the frame is kept. The next call then only gives that frame, and ignores its controls.
   */
  tick(controls: Readonly<Controls>, into?: Frame): Frame {
    const memory = this.runtime.begin(this.sweep);
    const controlsAt = memory.reserve(360);
    writeControls(memory, controlsAt, controls);
    let status;
    do {
      status = this.runtime.exports.tick(this.handle, controlsAt, memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    this.runtime.check(status);
    return readFrame(memory, memory.result, into);
  }

  /**
   * Gives the events and packets of a frame, without advancing anything and so without poses.
   * It is for a game that is not drawing, such as a page in a hidden tab. A short buffer is as for `tick`.
   */
  poll(into?: Frame): Frame {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.poll(this.handle, memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    this.runtime.check(status);
    return readFrame(memory, memory.result, into);
  }

  /** Gives the model of a vehicle in view, if it has one. */
  findModel(vehicle: VehicleId, into?: Model): Model | undefined {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.findModel(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    if (!this.runtime.found(status)) return undefined;
    return readModel(memory, memory.result, into);
  }

  /** Gives a player in view, as of now. */
  findPlayer(player: PlayerId, into?: Player): Player | undefined {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.findPlayer(this.handle, unsigned64("player", player), memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    if (!this.runtime.found(status)) return undefined;
    return readPlayer(memory, memory.result, into);
  }

  /** Gives how to show a player as of the last frame, also the local one, if the server sends poses. */
  findDrawnPerson(player: PlayerId, into?: DrawnPerson): DrawnPerson | undefined {
    const memory = this.runtime.begin(this.sweep);
    const resultAt = memory.reserve(208);
    const status = this.runtime.exports.findDrawnPerson(this.handle, unsigned64("player", player), resultAt);
    if (!this.runtime.found(status)) return undefined;
    return readDrawnPerson(memory, resultAt, into);
  }

  /** Gives the players in view, the local one among them, in order of id. */
  listPlayers(into?: PlayerIds): PlayerIds {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.listPlayers(this.handle, memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    this.runtime.check(status);
    return readPlayerIds(memory, memory.result, into);
  }

  /** Asks for a seat. The answer is a `VehicleSeatsChanged` or a `Refused`. A driver is then given the lease, if there is one. */
  enter(vehicle: VehicleId, seat: Seat): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.enter(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), whole("seat", seat, 0, 2 ** 8));
    this.runtime.check(status);
  }

  /** Leaves a vehicle. A driver's last pose goes with it. */
  exit(vehicle: VehicleId): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.exit(this.handle, whole("vehicle", vehicle, 0, 2 ** 53));
    this.runtime.check(status);
  }

  /**
   * Says where the game really has the local player; vehicle 0 is on foot.
   * If the server does not agree within 2 s, the client raises `Unmount`.
   */
  setMounted(place: Readonly<Place>): void {
    const memory = this.runtime.begin(this.sweep);
    const placeAt = memory.reserve(16);
    writePlace(memory, placeAt, place);
    const status = this.runtime.exports.setMounted(this.handle, placeAt);
    this.runtime.check(status);
  }

  /** Succeeds if the server has a remote player in exactly this seat, so that the game may show them there. */
  checkOccupant(player: PlayerId, place: Readonly<Place>): void {
    const memory = this.runtime.begin(this.sweep);
    const placeAt = memory.reserve(16);
    writePlace(memory, placeAt, place);
    const status = this.runtime.exports.checkOccupant(this.handle, unsigned64("player", player), placeAt);
    this.runtime.check(status);
  }

  /** Gives the controls of a vehicle apart from a frame. `Controls` does the same. */
  steer(steering: Readonly<Steering>): void {
    const memory = this.runtime.begin(this.sweep);
    const steeringAt = memory.reserve(72);
    writeSteering(memory, steeringAt, steering);
    const status = this.runtime.exports.steer(this.handle, steeringAt);
    this.runtime.check(status);
  }

  /**
   * Gives a leased vehicle's motion before a frame, for what `Controls` has no room for: a second vehicle, or the
   * poses of hitched members. A member that has none trails behind. Call it after a `VehicleAuthorityChanged` that is local.
   */
  drive(driving: Readonly<Driving>, members: readonly MemberPose[]): void {
    const memory = this.runtime.begin(this.sweep);
    const drivingAt = memory.reserve(200);
    writeDriving(memory, drivingAt, driving);
    const membersAt = memory.putList(members, 64, (at, item) => {
      writeMemberPose(memory, at, item);
    });
    const status = this.runtime.exports.drive(this.handle, drivingAt, membersAt, members.length);
    this.runtime.check(status);
  }

  /** Asks to hitch a vehicle to the assembly that the local player drives. The answer is a `VehicleAttached` or a `Refused`. */
  hitch(vehicle: VehicleId): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.hitch(this.handle, whole("vehicle", vehicle, 0, 2 ** 53));
    this.runtime.check(status);
  }

  /** Asks to let go of a member of the assembly that the local player drives. The answer is a `VehicleDetached` or a `Refused`. */
  unhitch(vehicle: VehicleId): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.unhitch(this.handle, whole("vehicle", vehicle, 0, 2 ** 53));
    this.runtime.check(status);
  }

  /** Says that the game's physics has broken the joint of a member, under a root whose lease this client holds. */
  reportBreak(vehicle: VehicleId): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.reportBreak(this.handle, whole("vehicle", vehicle, 0, 2 ** 53));
    this.runtime.check(status);
  }

  /** Says which of the engine, lights and siren are on in a vehicle that this client drives. Only news is sent. */
  reportElectrics(vehicle: VehicleId, on: VehicleFlags): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.reportElectrics(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), whole("on", on, 0, 2 ** 16));
    this.runtime.check(status);
  }

  /** Says that the local player opened or closed a door or a window. */
  reportOpening(vehicle: VehicleId, opening: Readonly<Opening>): void {
    const memory = this.runtime.begin(this.sweep);
    const openingAt = memory.reserve(3);
    writeOpening(memory, openingAt, opening);
    const status = this.runtime.exports.reportOpening(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), openingAt);
    this.runtime.check(status);
  }

  /**
   * Says what damage the game has on a vehicle, in absolute values. Whatever exceeds the server's is
   * reported. If the server turns it down, a `VehicleDamageChanged` that is reverted tells the game to go back.
   */
  observeDamage(vehicle: VehicleId, observed: Readonly<Damage>): void {
    const memory = this.runtime.begin(this.sweep);
    const observedAt = memory.reserve(272);
    writeDamage(memory, observedAt, observed);
    const status = this.runtime.exports.observeDamage(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), observedAt);
    this.runtime.check(status);
  }

  /**
   * Gives the local player's pose, for a server that accepts it. On a moving vehicle, give it in that vehicle's
   * frame. In a seat, give the seat's vehicle and the seated stance: then only the heading, the pitch and the bits count.
   */
  setPose(pose: Readonly<PersonPose>): void {
    const memory = this.runtime.begin(this.sweep);
    const poseAt = memory.reserve(80);
    writePersonPose(memory, poseAt, pose);
    const status = this.runtime.exports.setPose(this.handle, poseAt);
    this.runtime.check(status);
  }

  /** Gives only the local player's position on foot, in metres. It is sent ten times a second. */
  walk(position: Readonly<Vec>): void {
    const memory = this.runtime.begin(this.sweep);
    const positionAt = memory.reserve(24);
    writeVec(memory, positionAt, position);
    const status = this.runtime.exports.walk(this.handle, positionAt);
    this.runtime.check(status);
  }

  /** Takes points of the local player's stamina, which shows at once. */
  spend(amount: number): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.spend(this.handle, amount);
    this.runtime.check(status);
  }

  /** Says that the local player hit the ground at a downward speed in m/s. The server decides what that costs. */
  reportLanding(speed: number): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.reportLanding(this.handle, speed);
    this.runtime.check(status);
  }

  /** Says that the game has carried out the revive or respawn that it was last told of. */
  confirm(): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.confirm(this.handle);
    this.runtime.check(status);
  }

  /** Copies a message of the game's own into the stream to the server. */
  send(channel: Channel, data: Uint8Array): void {
    const memory = this.runtime.begin(this.sweep);
    const status = this.runtime.exports.send(this.handle, numberOf("channel", channel, channelNames), memory.putBytes(data), data.length);
    this.runtime.check(status);
  }

  /**
   * Fires along a ray through the world as the last frame drew it, and the next one sends it.
   * The server traces the shot itself, and answers with `ShotTraced` or `Refused`.
   */
  shoot(ray: Readonly<ShotRay>, weapon: string, into?: Shot): Shot {
    const memory = this.runtime.begin(this.sweep);
    const rayAt = memory.reserve(56);
    writeShotRay(memory, rayAt, ray);
    const weaponBytes = memory.encode(weapon);
    const resultAt = memory.reserve(136);
    const status = this.runtime.exports.shoot(this.handle, rayAt, memory.putBytes(weaponBytes), weaponBytes.length, resultAt);
    this.runtime.check(status);
    return readShot(memory, resultAt, into);
  }

  /**
   * Gives a client the terrain of the local player's bucket, to predict on, and to keep nearby
   * vehicles out of. It must be the server's. With 0, nothing is predicted.
   */
  setTerrain(terrain: TerrainHandle): void {
    this.runtime.begin(this.sweep);
    const status = this.runtime.exports.setTerrain(this.handle, whole("terrain", terrain, 0, 2 ** 32));
    this.runtime.check(status);
  }

  /** Gives a vehicle in view. A game removes any vehicle of its own that is absent. */
  findVehicle(vehicle: VehicleId, into?: Vehicle): Vehicle | undefined {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.findVehicle(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    if (!this.runtime.found(status)) return undefined;
    return readVehicle(memory, memory.result, into);
  }

  /** Gives how to show a vehicle as of the last frame, also one that is parked or that this client drives. */
  findDrawnVehicle(vehicle: VehicleId, into?: DrawnVehicle): DrawnVehicle | undefined {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.findDrawnVehicle(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    if (!this.runtime.found(status)) return undefined;
    return readDrawnVehicle(memory, memory.result, into);
  }

  /** Gives what a vehicle hangs from, if it is a member of an assembly. */
  findAttachment(vehicle: VehicleId, into?: Attachment): Attachment | undefined {
    const memory = this.runtime.begin(this.sweep);
    const resultAt = memory.reserve(168);
    const status = this.runtime.exports.findAttachment(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), resultAt);
    if (!this.runtime.found(status)) return undefined;
    return readAttachment(memory, resultAt, into);
  }

  /** Gives the vehicles in view, in order of id. */
  listVehicles(into?: VehicleIds): VehicleIds {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.listVehicles(this.handle, memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    this.runtime.check(status);
    return readVehicleIds(memory, memory.result, into);
  }

  /**
   * Gives the vehicles of a vehicle's assembly: the root first, and parents before their members.
   * A lone vehicle is an assembly of one, and one that is out of view has none.
   */
  listAssembly(vehicle: VehicleId, into?: VehicleIds): VehicleIds {
    const memory = this.runtime.begin(this.sweep);
    let status;
    do {
      status = this.runtime.exports.listAssembly(this.handle, whole("vehicle", vehicle, 0, 2 ** 53), memory.result, memory.capacity, memory.resultSize);
    } while (this.runtime.growsResult(status));
    this.runtime.check(status);
    return readVehicleIds(memory, memory.result, into);
  }
}

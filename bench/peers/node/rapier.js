// Cars on Rapier's ray-cast vehicle controller, in the scene that bench/internal/cars writes.
import RAPIER from "@dimforge/rapier3d-simd-compat";
import { readInput } from "./input.js";

const STEP = 1 / 60;
const MASS = 1500;
const LOCK = Math.PI / 6;
const ENGINE_FORCE = 2500; // N a driven wheel, about what the geared cars average
const MOUNTS = [[0.9, 1.4], [-0.9, 1.4], [0.9, -1.4], [-0.9, -1.4]];
const [FLAT, HILLS] = [0, 1];

const take = await readInput();
const [terrain, warmup, steps, side, cell, count] = take(6);
const starts = Array.from({ length: count }, () => take(6));
const heights = take(side * side);
const width = cell * (side - 1);

function ground() {
  if (terrain === FLAT) return new RAPIER.ColliderDesc(new RAPIER.HalfSpace({ x: 0, y: 1, z: 0 }));
  if (terrain === HILLS) {
    const columnMajor = heights.map((_, i) => heights[(i % side) * side + Math.floor(i / side)]);
    return RAPIER.ColliderDesc.heightfield(side - 1, side - 1, columnMajor, { x: width, y: 1, z: width });
  }
  const vertices = [];
  const indices = [];
  heights.forEach((y, i) => {
    const [x, z] = [i % side, Math.floor(i / side)];
    vertices.push(x * cell - width / 2, y, z * cell - width / 2);
    if (x < side - 1 && z < side - 1) indices.push(i, i + side, i + side + 1, i, i + side + 1, i + 1);
  });
  return RAPIER.ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices));
}

function addCar(world, [x, y, z, yaw]) {
  const rotation = { x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) };
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setRotation(rotation).setCanSleep(false),
  );
  world.createCollider(RAPIER.ColliderDesc.cuboid(0.9, 0.2, 2).setMass(MASS), body);
  const car = world.createVehicleController(body);
  car.setIndexForwardAxis = 2;
  MOUNTS.forEach(([x, z], wheel) => {
    car.addWheel({ x, y: -0.18, z }, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.5, 0.3);
    car.setWheelSuspensionStiffness(wheel, 22); // 1.5 Hz over four wheels
    car.setWheelSuspensionCompression(wheel, 2.4);
    car.setWheelSuspensionRelaxation(wheel, 2.4);
    car.setWheelMaxSuspensionForce(wheel, 30000);
    car.setWheelFrictionSlip(wheel, 1.2);
    if (z > 0) car.setWheelEngineForce(wheel, ENGINE_FORCE);
  });
  return car;
}

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.timestep = STEP;
world.createCollider(ground());
const cars = starts.map((start) => addCar(world, start));

let began;
for (let n = 0; n < warmup + steps; n++) {
  if (n === warmup) began = process.hrtime.bigint();
  for (let i = 0; i < count; i++) {
    const angle = -LOCK * starts[i][4] * Math.sin(0.5 * n * STEP + starts[i][5]);
    cars[i].setWheelSteering(0, angle);
    cars[i].setWheelSteering(1, angle);
    cars[i].updateVehicle(STEP);
  }
  world.step();
}
const elapsed = Number(process.hrtime.bigint() - began);
console.log(JSON.stringify({ elapsed, positions: cars.map((car) => car.chassis().translation()) }));

// Drives a server-simulated car with W, A, S, D and Space. Add ?server=ws://127.0.0.1:7777 for WebSocket.
import { load, newControls, type Box, type FrameEvent, type Pose, type Vehicle, type VehicleId } from "motorpool";
import * as THREE from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import groundFile from "../../demo/ground.obj?raw";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const status = document.querySelector("output") as HTMLOutputElement;

const motorpool = await load();
const server = new URLSearchParams(location.search).get("server") ?? "https://127.0.0.1:7777";
const client = await motorpool.connect(server).catch((error: unknown) => {
  status.value = String(error);
  throw error;
});

// The server's world has Z up.
const scene = new THREE.Scene();
scene.background = new THREE.Color("lightskyblue");
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(1, -2, 2);
scene.add(sun, new THREE.AmbientLight("white", 1));
const camera = new THREE.PerspectiveCamera(60, 1, 0.5, 1000);
camera.up.set(0, 0, 1);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });

// Prediction needs the same ground as the server has.
const { geometry } = new OBJLoader().parse(groundFile).children[0] as THREE.Mesh;
const coordinates = geometry.getAttribute("position");
const corners = Array.from({ length: coordinates.count }, (_, i) => i);
client.setTerrain(motorpool.newMesh(coordinates.array, corners, [], []));

const light = [110, 170, 110, 255];
const dark = [80, 140, 80, 255];
const squares = new THREE.DataTexture(new Uint8Array([...light, ...dark, ...dark, ...light]), 2, 2);
squares.wrapS = squares.wrapT = THREE.RepeatWrapping;
squares.repeat.setScalar(0.1);
squares.needsUpdate = true;
geometry.setAttribute("uv", coordinates); // the texture reads only X and Y
scene.add(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map: squares })));

const paint = new THREE.MeshLambertMaterial({ color: "crimson" });
const rubber = new THREE.MeshLambertMaterial({ color: "#222", flatShading: true });
const cube = new THREE.BoxGeometry();
const tyre = new THREE.CylinderGeometry(1, 1, 0.7, 10).rotateZ(Math.PI / 2); // a wheel's axle is its X
const cars = new Map<VehicleId, { body: THREE.Group; wheels: THREE.Mesh[] }>();

function place(object: THREE.Object3D, { position, rotation }: Pose): void {
  object.position.copy(position);
  object.quaternion.copy(rotation);
}

function boxMesh({ min, max }: Box): THREE.Mesh {
  const mesh = new THREE.Mesh(cube, paint);
  mesh.scale.subVectors(max, min);
  mesh.position.lerpVectors(min, max, 0.5);
  return mesh;
}

function addCar(vehicle: Vehicle): void {
  const model = client.findModel(vehicle.id);
  if (!model) return;
  const wheels = model.wheels.map(({ mount, reach, radius }) => {
    const wheel = new THREE.Mesh(tyre, rubber);
    wheel.scale.setScalar(radius);
    wheel.position.set(mount.x, mount.y - reach, mount.z);
    return wheel;
  });
  const body = new THREE.Group().add(...model.hull.map(boxMesh), ...wheels);
  place(body, vehicle);
  scene.add(body);
  cars.set(vehicle.id, { body, wheels });
}

function apply(event: FrameEvent): void {
  if (event.kind === "vehicle_created") addCar(event.vehicle);
  if (event.kind === "vehicle_removed") {
    cars.get(event.vehicle)?.body.removeFromParent();
    cars.delete(event.vehicle);
  }
  if (event.kind === "terrain_mismatch") console.error("The server has other ground than ground.obj.");
}

const held = new Set<string>();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
const key = (code: string) => Number(held.has(code));

function fitWindow(): void {
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fitWindow);
fitWindow();

const controls = newControls();
renderer.setAnimationLoop(() => {
  const { input } = controls.steering;
  input.accelerate = key("KeyW") - key("KeyS");
  input.right = key("KeyD") - key("KeyA");
  input.brake = key("Space");

  const frame = client.tick(controls);
  frame.events.forEach(apply);
  for (const drawn of frame.vehicles) {
    const car = cars.get(drawn.vehicle);
    if (!car) continue;
    place(car.body, drawn);
    for (const [i, wheel] of car.wheels.entries()) place(wheel, drawn.wheels.get(i).hub);
  }

  controls.steering.vehicle = frame.place.vehicle;
  const own = cars.get(frame.place.vehicle)?.body;
  if (own) {
    own.localToWorld(camera.position.set(2, 3, -8)); // a vehicle's frame has +Z forward and +Y up
    camera.lookAt(own.position);
  }
  status.value = `${Math.round(frame.dashboard.speed * 3.6)} km/h by ${client.transport}`;
  renderer.render(scene, camera);
});

void client.closed.then((reason) => {
  renderer.setAnimationLoop(null);
  status.value = reason.message;
});

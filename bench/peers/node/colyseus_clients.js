// Clients of colyseus_server.js, who circle on a grid. Each sends its motion in the ticks that the input marks.
// It prints a line when all have joined. On SIGINT it prints what one of them had, and what it should have.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { FIELDS } from "./colyseus_state.js";
import { readInput } from "./input.js";

const RADIUS = 20; // m
const SPEED = 15; // m/s
const FRAME = 1000 / 30; // ms
const take = await readInput();
const [count, ticks, spacing, streamIn] = take(4);
const side = Math.ceil(Math.sqrt(count));
const watcher = Math.floor(side / 2) * (side + 1); // in the middle; only this one decodes, to leave the server a core

function circle(driver) {
  const [sin, cos] = [Math.sin(driver.angle), Math.cos(driver.angle)];
  driver.motion.set([
    driver.x + RADIUS * cos, 0, driver.z - RADIUS * sin,
    0, Math.sin(driver.angle / 2), 0, Math.cos(driver.angle / 2),
    -SPEED * sin, 0, -SPEED * cos, 0, SPEED / RADIUS, 0, -0.3, 0.6,
  ]);
  driver.angle += (SPEED / RADIUS) * (FRAME / 1000);
}

const drivers = [];
for (let i = 0; i < count; i++) {
  const driver = { x: (i % side) * spacing, z: Math.floor(i / side) * spacing, angle: i, motion: new Float32Array(FIELDS) };
  circle(driver);
  driver.room = await new Client(`ws://${process.argv[2]}`).joinOrCreate("road", { motion: [...driver.motion] });
  if (i !== watcher) driver.room.serializer.patch = () => {};
  const sends = take(ticks);
  let tick = 0;
  driver.timer = setInterval(() => {
    if (!sends[tick++ % ticks]) return;
    circle(driver);
    driver.room.sendBytes(0, new Uint8Array(driver.motion.buffer));
  }, FRAME);
  drivers.push(driver);
  await sleep(10);
}

let patches = 0;
const began = performance.now();
drivers[watcher].room.onStateChange(() => patches++);
console.log("joined");

process.on("SIGINT", async () => {
  const patchRate = patches / ((performance.now() - began) / 1000);
  drivers.forEach((driver) => clearInterval(driver.timer));
  await sleep(1000);
  const own = drivers[watcher];
  const apart = (driver, x, z) => Math.hypot(driver.motion[0] - x, driver.motion[2] - z);
  const inRange = [...drivers.entries()].filter(([, other]) => other !== own && apart(other, own.motion[0], own.motion[2]) < streamIn);
  const right = inRange.filter(([id, other]) => {
    const seen = own.room.state.vehicles.get(String(id));
    return seen !== undefined && apart(other, seen.x, seen.z) < 0.01;
  });
  console.log(JSON.stringify({ patchRate, inRange: inRange.length, right: right.length }));
  process.exit();
});

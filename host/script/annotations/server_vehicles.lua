---@meta
-- The vehicle calls of server scripts. Each needs the permission world.vehicles.

---@alias Position Vector|{x: number, y: number, z: number, bucket?: integer, yaw?: number, heading?: number}|Vehicle
---@alias Color {r: integer, g: integer, b: integer}|integer[]
---@alias Input {accelerate?: number, brake?: number, right?: number, lift?: number, jump?: boolean, shift?: integer}
---@alias DamageProfile {glass?: table<string, integer>, bodyZones?: table<string, integer[]>}

---@class Vehicle: VehicleState
---@field resource string
---@field key? string
---@field bucket integer
---@field primaryR integer
---@field primaryG integer
---@field primaryB integer
---@field secondaryR integer
---@field secondaryG integer
---@field secondaryB integer
---@field x number
---@field y number
---@field z number
---@field yaw number
---@field seats? integer left out for 4 without physics
---@field physics? string the name of a ready-made vehicle, or the JSON of this resource's own definition
---@field simulation? "server"
---@field fuel? number left out for a full tank
---@field tuning? {torqueScale: number, gripScale: number, topSpeedScale: number, immobilized: boolean}
---@field freeToHitch? true
---@field state? table<string, any>
---@field serverState? table<string, any>

---@class VehiclePatch
---@field appearance? string
---@field health? number
---@field flags? integer
---@field doors? integer
---@field windows? integer
---@field tires? integer
---@field brokenGlass? integer
---@field brokenLights? integer
---@field primaryColor? Color
---@field secondaryColor? Color
---@field primaryR? integer
---@field primaryG? integer
---@field primaryB? integer
---@field secondaryR? integer
---@field secondaryG? integer
---@field secondaryB? integer
---@field bodyDamage? number[]
---@field damage? Damage

---@class VehicleDefinition: VehiclePatch
---@field record string
---@field key? string
---@field position? Position
---@field x? number
---@field y? number
---@field z? number
---@field yaw? number
---@field bucket? integer
---@field seats? integer
---@field physics? string|table
---@field simulation? "client"|"server"
---@field fuel? number
---@field tuning? {torqueScale?: number, gripScale?: number, topSpeedScale?: number, immobilized?: boolean}
---@field freeToHitch? boolean
---@field collision? Collision
---@field state? table<string, any>
---@field serverState? table<string, any>

CyberM.vehicles.bodyZones = {
  backLeft = { 1, 16 }, back = { 2, 17 }, backRight = { 3, 18 },
  left = { 4, 7, 10, 19, 22, 25 }, center = { 5, 8, 11, 20, 23, 26 }, right = { 6, 9, 12, 21, 24, 27 },
  frontLeft = { 13, 28 }, front = { 14, 29 }, frontRight = { 15, 30 },
  lower = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 },
  roof = { 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30 },
  all = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30 },
}

---Needs a record, and a position or x, y and z.
---@param definition VehicleDefinition|Vehicle
---@return integer? id, string? reason
function CyberM.vehicles.create(definition) end

---Applies the whole patch, or none of it. It may be a snapshot, edited in the fields that a patch has.
---@param id Id
---@param patch VehiclePatch|Vehicle
---@return boolean ok, string? reason
function CyberM.vehicles.update(id, patch) end

---@param id Id
---@return Vehicle?, string? reason
function CyberM.vehicles.get(id) end

---A list that cannot fit in the resource's memory is too_large.
---@param bucket? integer
---@param limit? integer
---@return Vehicle[]?, string? reason
function CyberM.vehicles.all(bucket, limit) end

---@param id Id
---@return boolean ok, string? reason
function CyberM.vehicles.remove(id) end

---Teleports, and ends the lease. An omitted yaw is 0.
---@param id Id
---@param transform Position
---@param motion? {velocity?: Vector, spin?: Vector, keepVelocity?: boolean} m/s and degrees a second; by default at rest
---@return boolean ok, string? reason
function CyberM.vehicles.setTransform(id, transform, motion) end

---@param id Id
---@return Damage?, string? reason
function CyberM.vehicles.getDamage(id) end

---@param id Id
---@param damage Damage
---@return boolean ok, string? reason
function CyberM.vehicles.setDamage(id, damage) end

---@param id Id
---@param scope? "glass"|"body"|"lights"|"tires"|"visual"|"mechanical"|"full"
---@return boolean ok, string? reason
function CyberM.vehicles.repair(id, scope) end

---@param record string
---@param profile DamageProfile
---@return boolean ok, string? reason
function CyberM.vehicles.registerDamageProfile(record, profile) end

---@param record string
---@return DamageProfile?, string? reason
function CyberM.vehicles.getDamageProfile(record) end

---Takes exactly 30 depths in 0..1.
---@param id Id
---@param depths number[]
---@return boolean ok, string? reason
function CyberM.vehicles.setBodyDamage(id, depths) end

---@param id Id
---@param cell integer
---@param depth number
---@return boolean ok, string? reason
function CyberM.vehicles.setBodyCell(id, cell, depth) end

---Adds to the depth, up to 1.
---@param id Id
---@param cell integer
---@param depth number
---@return boolean ok, string? reason
function CyberM.vehicles.damageBodyCell(id, cell, depth) end

---@param id Id
---@param cell integer
---@return boolean ok, string? reason
function CyberM.vehicles.repairBodyCell(id, cell) end

---@param id Id
---@param zone string|integer[]
---@param depth number
---@return boolean ok, string? reason
function CyberM.vehicles.setBodyZone(id, zone, depth) end

---Adds to the depth, up to 1.
---@param id Id
---@param zone string|integer[]
---@param depth number
---@return boolean ok, string? reason
function CyberM.vehicles.damageBodyZone(id, zone, depth) end

---@param id Id
---@param zone string|integer[]
---@return boolean ok, string? reason
function CyberM.vehicles.repairBodyZone(id, zone) end

---@param id Id
---@param mask integer
---@return boolean ok, string? reason
function CyberM.vehicles.setGlassMask(id, mask) end

---@param id Id
---@param pane integer|string
---@param broken boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setGlassBroken(id, pane, broken) end

---@param id Id
---@param pane integer|string
---@return boolean ok, string? reason
function CyberM.vehicles.breakGlass(id, pane) end

---@param id Id
---@param pane integer|string
---@return boolean ok, string? reason
function CyberM.vehicles.repairGlass(id, pane) end

---@param id Id
---@return boolean ok, string? reason
function CyberM.vehicles.repairAllGlass(id) end

---@param id Id
---@param mask integer
---@return boolean ok, string? reason
function CyberM.vehicles.setLightMask(id, mask) end

---@param id Id
---@param light integer
---@param broken boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setLightBroken(id, light, broken) end

---@param id Id
---@param light integer
---@return boolean ok, string? reason
function CyberM.vehicles.breakLight(id, light) end

---@param id Id
---@param light integer
---@return boolean ok, string? reason
function CyberM.vehicles.repairLight(id, light) end

---@param id Id
---@return boolean ok, string? reason
function CyberM.vehicles.repairAllLights(id) end

---@param id Id
---@param mask integer
---@return boolean ok, string? reason
function CyberM.vehicles.setTireMask(id, mask) end

---@param id Id
---@param tire integer
---@param broken boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setTireBroken(id, tire, broken) end

---@param id Id
---@param tire integer
---@return boolean ok, string? reason
function CyberM.vehicles.breakTire(id, tire) end

---@param id Id
---@param tire integer
---@return boolean ok, string? reason
function CyberM.vehicles.repairTire(id, tire) end

---@param id Id
---@return boolean ok, string? reason
function CyberM.vehicles.repairAllTires(id) end

---@param id Id
---@param count? integer
---@return boolean ok, string? reason
function CyberM.vehicles.breakAllGlass(id, count) end

---@param id Id
---@param mask integer
---@return boolean ok, string? reason
function CyberM.vehicles.setDoorMask(id, mask) end

---@param id Id
---@param door Door
---@param open boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setDoorOpen(id, door, open) end

---@param id Id
---@param door Door
---@return boolean ok, string? reason
function CyberM.vehicles.openDoor(id, door) end

---@param id Id
---@param door Door
---@return boolean ok, string? reason
function CyberM.vehicles.closeDoor(id, door) end

---@param id Id
---@param window Door
---@param open boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setWindowOpen(id, window, open) end

---@param id Id
---@param window Door
---@return boolean ok, string? reason
function CyberM.vehicles.openWindow(id, window) end

---@param id Id
---@param window Door
---@return boolean ok, string? reason
function CyberM.vehicles.closeWindow(id, window) end

---@param key string
---@return integer? id, string? reason
function CyberM.vehicles.find(key) end

---Nearest first.
---@param position Position
---@param radius number
---@param options? {bucket?: integer}
---@return (Vehicle|{distance: number})[]?, string? reason
function CyberM.vehicles.nearby(position, radius, options) end

---The ids of the vehicles that are streamed to a player, in order.
---@param player Id
---@return integer[]?, string? reason
function CyberM.vehicles.inView(player) end

---@param player Id
---@return {playerId: integer, vehicleId: integer, seat: string}?, string? reason
function CyberM.vehicles.getPlayerSeat(player) end

---Seats a player from any distance, and past a lock.
---@param player Id
---@param id Id
---@param seat? Seat
---@return boolean ok, string? reason
function CyberM.vehicles.warpPlayerIntoVehicle(player, id, seat) end

---@param player Id
---@return boolean ok, string? reason
function CyberM.vehicles.forcePlayerOutOfVehicle(player) end

---@param player Id
---@param locked boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setPlayerExitLocked(player, locked) end

---False gives the player a key, and true takes it back.
---@param id Id
---@param player Id
---@param locked boolean
---@return boolean ok, string? reason
function CyberM.vehicles.setLockedForPlayer(id, player, locked) end

---Gives an empty vehicle's lease to a player who is near it.
---@param id Id
---@param player Id
---@return boolean ok, string? reason
function CyberM.vehicles.requestAuthority(id, player) end

---0 or nil cancels it.
---@param id Id
---@param ms? number
---@return boolean ok, string? reason
function CyberM.vehicles.setTimeToLive(id, ms) end

---@param id Id
---@param mode "client"|"server"
---@return boolean ok, string? reason
function CyberM.vehicles.setSimulation(id, mode) end

---Drives a server-simulated vehicle that has no driver. Nil parks it.
---@param id Id
---@param input? Input
---@return boolean ok, string? reason
function CyberM.vehicles.setInput(id, input) end

---@param id Id
---@param fuel number the share of the tank, 0..1; at 0 the engine is off
---@return boolean ok, string? reason
function CyberM.vehicles.setFuel(id, fuel) end

---Fields that are left out stay as they are. Each scale is in 0.01..10.
---@param id Id
---@param tuning {torqueScale?: number, gripScale?: number, topSpeedScale?: number, immobilized?: boolean}
---@return boolean ok, string? reason
function CyberM.vehicles.setTuning(id, tuning) end

---Nil deletes the key.
---@param id Id
---@param key string
---@param value any
---@param replicated? boolean false keeps the key from clients, until it is deleted
---@return boolean ok, string? reason
function CyberM.vehicles.setState(id, key, value, replicated) end

---getState and setState as a table: Entity(id).state.plate, and Entity(id).state:set(key, value, replicated).
---@param id Id
---@return {state: table}
function Entity(id) end

---@param record string
---@param x number
---@param y number
---@param z number
---@param yaw? number
---@param bucket? integer
---@param appearance? string
---@param health? number
---@param flags? integer
---@param r? integer
---@param g? integer
---@param b? integer
---@param r2? integer
---@param g2? integer
---@param b2? integer
---@return integer? id, string? reason
function CreateVehicle(record, x, y, z, yaw, bucket, appearance, health, flags, r, g, b, r2, g2, b2) end

---@param id Id
---@param health? number
---@param flags? integer
---@param r? integer
---@param g? integer
---@param b? integer
---@param r2? integer
---@param g2? integer
---@param b2? integer
---@param doors? integer
---@param windows? integer
---@param tires? integer
---@param body? number[]
---@param glass? integer
---@param lights? integer
---@return boolean ok, string? reason
function UpdateVehicleState(id, health, flags, r, g, b, r2, g2, b2, doors, windows, tires, body, glass, lights) end

---@param id Id
---@param x number
---@param y number
---@param z number
---@param yaw? number
---@return boolean ok, string? reason
function SetVehicleTransform(id, x, y, z, yaw) end

---@param id Id
---@return boolean ok, string? reason
function RemoveVehicle(id) end

---@param id Id
---@return Vehicle?, string? reason
function GetVehicle(id) end

---@param bucket? integer
---@return Vehicle[]?, string? reason
function GetVehicles(bucket) end

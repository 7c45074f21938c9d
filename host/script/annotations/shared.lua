---@meta
-- What scripts have on both sides. docs/lua.md says how to point an editor here.

---@alias Id integer|string
---@alias Vector {x: number, y: number, z: number}|number[]
---@alias Door integer|"frontLeft"|"frontRight"|"backLeft"|"backRight"|"trunk"|"hood"|string
---@alias Seat integer|"driver"|"frontPassenger"|"rearLeft"|"rearRight"|string
---@alias Damage {body: number[], glass: integer, lights: integer, tires: integer}

---@class VehicleState
---@field id integer
---@field revision integer
---@field physicsOwner integer
---@field authorityEpoch integer
---@field flags integer
---@field doors integer
---@field windows integer
---@field tires integer
---@field brokenGlass integer
---@field brokenLights integer
---@field record string
---@field appearance string
---@field health number
---@field speed number
---@field bodyDamage number[]
---@field damage Damage
---@field occupants {playerId: integer, seat: string}[]
---@field parent? integer that it is attached to
---@field carrier? integer that it stands on
---@field collision? Collision

---@class Pool
---@field pool "health"|"stamina"
---@field value number
---@field current number
---@field maximum number
---@field max number
---@field fraction number
---@field percentage number
---@field regenPerSecond number
---@field regenEnabled boolean
---@field regenerating boolean

---@class Stats
---@field playerId integer
---@field revision integer
---@field staminaAuthorityRevision integer
---@field lastAttacker integer
---@field armor number
---@field lastDamage number
---@field godMode boolean
---@field lastAttackKind string
---@field lastBodyPart string
---@field health Pool
---@field stamina Pool

---@class LifeState
---@field phase "alive"|"dead"|"revivepending"|"respawnpending"|"recovering"
---@field revision integer
---@field flags integer
---@field fallDamage boolean
---@field killer? integer while dead, with 0 for nobody
---@field cause? string
---@field weapon? string

---In a vehicle's frame, x is to the right, y ahead and z up.
---@class Attachment
---@field parent Id
---@field kind? "ball"|"hinge"|"rope"|"fixed"
---@field hitch? Vector in the parent's frame
---@field coupler? Vector in the vehicle's own
---@field rotation? Vector degrees of pitch, roll and yaw on the parent, at rest
---@field axis? Vector a hinge's, in the parent's frame
---@field minAngle? number
---@field maxAngle? number
---@field length? number a rope's
---@field breakForce? number newtons
---@field passThrough? boolean

---@alias Collision {group?: integer, ignores?: integer[]|"all"}
---@alias Stance "standing"|"crouching"|"prone"|"seated"

---@class Pose
---@field vehicle? Id in whose frame the position, the velocity and the heading are
---@field position? Vector of the feet, or of the seat
---@field velocity? Vector
---@field heading? number
---@field pitch? number degrees that the aim is above the horizon
---@field stance? Stance
---@field bits? integer 16 of the game's own

CyberM = { vehicles = {}, stats = {}, players = {}, exports = {} }
Open77 = CyberM
json = {}

---Call it to offer a function, as exports("name", fn). Index it to use one, as exports.resource:name(...).
---@type table<string, table<string, function>>|fun(name: string, body: function): boolean
exports = {}

---The player whose net event or command is running.
---@type integer?
source = nil

CyberM.vehicles.flags = {
  engineOn = 1, locked = 2, destroyed = 4, exploded = 8, invulnerable = 16, immortal = 32, lightsOn = 64, highBeams = 128, sirenOn = 256,
  pinned = 512,
}
CyberM.players.flags = { ghosted = 1, frozen = 2, invisible = 4, fallShield = 8 }
CyberM.vehicles.doors = { frontLeft = 0, frontRight = 1, backLeft = 2, backRight = 3, trunk = 4, hood = 5 }
CyberM.vehicles.windows = { frontLeft = 0, frontRight = 1, backLeft = 2, backRight = 3 }
CyberM.vehicles.seats = {
  driver = -1, frontPassenger = 0, rearLeft = 1, rearRight = 2, frontLeft = -1, frontRight = 0, backLeft = 1, backRight = 2,
}

---Runs a function from the next tick on.
---@param body fun()
function CreateThread(body) end

---Pauses a thread, a timer or a handler until the first tick after this time.
---@param ms? number
function Wait(ms) end

---@param ms number
---@param callback fun()
---@return integer timer
function SetTimeout(ms, callback) end

---@param timer integer
---@return boolean ok, string? reason
function ClearTimeout(timer) end

---@return integer ms
function GetGameTimer() end

---@param name string
---@param handler function
---@return integer handle
function AddEventHandler(name, handler) end

---@param handle integer
---@return boolean ok, string? reason
function RemoveEventHandler(handle) end

---Runs every resource's handlers now.
---@param name string
---@param ... any
---@return boolean
function TriggerEvent(name, ...) end

---Lets the other side raise an event in this resource.
---@param name string
---@param handler? function
---@return boolean ok, integer|string|nil handleOrReason
function RegisterNetEvent(name, handler) end

---@param name string
---@param handler fun(source: integer, args: string[], raw: string)
---@param restricted? boolean
---@return boolean ok, string? reason
function RegisterCommand(name, handler, restricted) end

---@return string
function GetCurrentResourceName() end

---Reads a file in this resource's own folder. A missing one is nil.
---@param resource string
---@param path string
---@return string?, string? reason
function LoadResourceFile(resource, path) end

---Returns the export's results, or nil and "unknown_export".
---@param resource string
---@param name string
---@param ... any
---@return any ...
function CyberM.exports.call(resource, name, ...) end

---@param value any
---@return string
function json.encode(value) end

---@param text string
---@return any value, string? reason
function json.decode(text) end

---@param id Id
---@param door Door
---@return boolean?, string? reason
function CyberM.vehicles.isDoorOpen(id, door) end

---@param id Id
---@param window Door
---@return boolean?, string? reason
function CyberM.vehicles.isWindowOpen(id, window) end

---Without a key, returns a table of them all.
---@param id Id
---@param key? string
---@return any value, string? reason
function CyberM.vehicles.getState(id, key) end

---The share of the tank that is left. A client has it rounded up to a percent.
---@param id Id
---@return number?, string? reason
function CyberM.vehicles.getFuel(id) end

---@param id Id
---@return {torqueScale: number, gripScale: number, topSpeedScale: number, immobilized: boolean}?, string? reason
function CyberM.vehicles.getTuning(id) end

---Speeds are in m/s.
---@param id Id
---@return {kind: string, speed: number, climb: number, rpm: number, throttle: number, gear: integer, fuel: number, stalled: boolean}?, string? reason
function CyberM.vehicles.getDashboard(id) end

---On a client, the player is by default the local one.
---@param player? Id
---@return Stats?, string? reason
function CyberM.stats.get(player) end

---@param player? Id
---@return Pool?, string? reason
function CyberM.stats.getHealth(player) end

---@param player? Id
---@return Pool?, string? reason
function CyberM.stats.health(player) end

---@param player? Id
---@return Pool?, string? reason
function CyberM.stats.getStamina(player) end

---@param player? Id
---@return Pool?, string? reason
function CyberM.stats.stamina(player) end

---On a client, those in view.
---@return integer[]
function CyberM.players.all() end

---@param player? Id
---@return LifeState?, string? reason
function CyberM.players.getLifeState(player) end

---@param player? Id
---@return boolean?, string? reason
function CyberM.players.isDead(player) end

---@param id Id
---@return Attachment?, string? reason
function CyberM.vehicles.getAttachment(id) end

---The vehicles that move together with one: the root first, and parents before their members.
---@param id Id
---@return integer[]?, string? reason
function CyberM.vehicles.getAssembly(id) end

---The vehicle that one merely stands on.
---@param id Id
---@return integer?, string? reason
function CyberM.vehicles.getCarrier(id) end

---In the world's frame. A client has it as it is drawn.
---@param player? Id
---@return Pose?
function CyberM.players.getPose(player) end

---In the frame of the vehicle that the player sits in or stands on, if there is one.
---@param player? Id
---@return Pose?
function CyberM.players.getLocalPose(player) end

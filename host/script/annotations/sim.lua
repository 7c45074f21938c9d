---@meta
-- The simulated players that server scripts have under `motorpool test`. What they do arrives after a Wait.

Sim = {}

---@param position? Position|{bucket: integer}
---@param subject? string by default the id as text, and "" for none
---@return integer? player, string? reason
function Sim.join(position, subject) end

---@param player Id
---@return boolean ok, string? reason
function Sim.leave(player) end

---@param player Id
---@param link {latencyMs?: number, jitterMs?: number, loss?: number}
---@return boolean ok, string? reason
function Sim.link(player, link) end

---@param player Id
---@param position Position
---@return boolean ok, string? reason
function Sim.place(player, position) end

---@param player Id
---@param vehicle Id
---@param seat? Seat
---@return boolean ok, string? reason
function Sim.enter(player, vehicle, seat) end

---@param player Id
---@return boolean ok, string? reason
function Sim.exit(player) end

---@param player Id
---@param velocity Vector
---@return boolean ok, string? reason
function Sim.drive(player, velocity) end

---@param player Id
---@param input Input
---@return boolean ok, string? reason
function Sim.input(player, input) end

---@param player Id
---@param vehicle Id
---@param damage {health?: number, body?: number[], glass?: integer, lights?: integer, tires?: integer}
---@return boolean ok, string? reason
function Sim.damage(player, vehicle, damage) end

---@param player Id
---@param flags integer
---@return boolean ok, string? reason
function Sim.electrics(player, flags) end

---@param player Id
---@param on boolean
---@return boolean ok, string? reason
function Sim.horn(player, on) end

---@param player Id
---@param vehicle Id
---@param door Door
---@param open boolean
---@return boolean ok, string? reason
function Sim.door(player, vehicle, door, open) end

---@param player Id
---@param stamina number
---@return boolean ok, string? reason
function Sim.spend(player, stamina) end

---@param player Id
---@param speed number
---@return boolean ok, string? reason
function Sim.land(player, speed) end

---Player 0 is the console.
---@param player Id
---@param line string
---@return boolean ok, string? reason
function Sim.command(player, line) end

---@param player Id
---@param vehicle Id
---@return ClientVehicle|{x: number, y: number, z: number, horn: boolean}|nil
function Sim.view(player, vehicle) end

---Asks to hitch a vehicle to the one that the player drives.
---@param player Id
---@param vehicle Id
---@return boolean ok, string? reason
function Sim.hitch(player, vehicle) end

---@param player Id
---@param vehicle Id
---@return boolean ok, string? reason
function Sim.unhitch(player, vehicle) end

---Says that the player's game has broken the joint of a member with a breakForce.
---@param player Id
---@param vehicle Id
---@return boolean ok, string? reason
function Sim.reportBreak(player, vehicle) end

---Walks from now on, facing that way unless a heading is given. In a seat it only aims. Needs -people.
---@param player Id
---@param velocity Vector
---@param posture? {heading?: number, pitch?: number, stance?: Stance, bits?: integer}
---@return boolean ok, string? reason
function Sim.walk(player, velocity, posture) end

---Fires at a point, through the world as the player's client has drawn it. Needs -people.
---@param player Id
---@param target Position
---@param weapon? string
---@return boolean ok, string? reason
function Sim.shoot(player, target, weapon) end

---@param player Id
---@param other Id
---@return Pose? as the player's client draws it
function Sim.viewPlayer(player, other) end

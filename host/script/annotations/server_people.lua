---@meta
-- Server scripts' calls for people on foot, sight and shots.

---@class Hit
---@field position Vector
---@field normal Vector
---@field distance number
---@field player? integer
---@field bodyPart? "head"|"torso"|"legs"
---@field life? integer
---@field through? integer the vehicle whose window it came through
---@field vehicle? integer
---@field cell? integer of the vehicle's body
---@field tire? integer
---@field terrain? true
---@field surface? integer

---The second argument of onShotFired.
---@class Shot
---@field weapon string by the shooter's word
---@field origin Vector
---@field direction Vector
---@field reach number
---@field hit? Hit
---@field damage? table the last argument for CyberM.players.damage, if it hit a person

CyberM.peds, CyberM.world = {}, {}

---Needs players.teleport. What is left out stays, but that a position comes with no velocity. The player's own client is not told.
---@param player Id
---@param pose Pose
---@return boolean ok, string? reason
function CyberM.players.setPose(player, pose) end

---Where a player was within the last second.
---@param player Id
---@param time number as from GetGameTimer
---@return {position: Position, heading: number, stance: Stance}?, string? reason
function CyberM.players.getPoseAt(player, time) end

---Needs players.viewpoint. Nil is the player's own place.
---@param player Id
---@param viewpoint? {vehicle?: Id, player?: Id, position?: Position}
---@return boolean ok, string? reason
function CyberM.players.setViewpoint(player, viewpoint) end

---@param player Id
---@return {vehicle?: integer, player?: integer, position: Position}?
function CyberM.players.getViewpoint(player) end

---Needs players.hide.
---@param player Id
---@param hidden boolean
---@param except? Id[] who still see the player
---@return boolean ok, string? reason
function CyberM.players.setHidden(player, hidden, except) end

---@param player Id
---@param from? Id by default anyone
---@return boolean?
function CyberM.players.isHidden(player, from) end

---@param player Id
---@return integer? ms of round trip, once it is measured
function CyberM.players.getPing(player) end

---@param player Id
---@return integer ms of round trip, or 0
function GetPlayerPing(player) end

---Needs world.peds. Adds a person without a connection, whose id works wherever a player's does.
---@param position Position
---@return integer? id, string? reason
function CyberM.peds.create(position) end

---Needs world.peds, and takes only this resource's own.
---@param id Id
---@return boolean ok, string? reason
function CyberM.peds.remove(id) end

---@return integer[]
function CyberM.peds.all() end

---@param id Id
---@return boolean
function CyberM.peds.exists(id) end

---Returns the first terrain, vehicle or living person that a ray or a sphere meets now.
---@param origin Position
---@param direction Vector
---@param reach number
---@param options? {radius?: number, bucket?: integer, shooter?: Id, ignore?: Id}
---@return Hit?, string? reason
function CyberM.world.raycast(origin, direction, reach, options) end

---@meta
-- The calls of server scripts that concern players.

---@alias Hit {victim: integer, attacker: integer, amount: number, kind: string, weapon: string, bodyPart: string}

CyberM.combat = {}
CyberM.routingBuckets = {}

---Player -1 is everyone.
---@param name string
---@param player Id
---@param ... any
---@return boolean ok, string? reason
function TriggerClientEvent(name, player, ...) end

---@param player Id
---@param pool "health"|"stamina"
---@param value number
---@return boolean ok, string? reason
function CyberM.stats.set(player, pool, value) end

---@param player Id
---@param pool "health"|"stamina"
---@param maximum number
---@return boolean ok, string? reason
function CyberM.stats.setMax(player, pool, maximum) end

---@param player Id
---@param pool "health"|"stamina"
---@return boolean ok, string? reason
function CyberM.stats.restore(player, pool) end

---@param player Id
---@param pool "health"|"stamina"
---@param enabled boolean
---@return boolean ok, string? reason
function CyberM.stats.setRegenEnabled(player, pool, enabled) end

---@param player Id
---@param pool "health"|"stamina"
---@param perSecond number
---@return boolean ok, string? reason
function CyberM.stats.setRegenRate(player, pool, perSecond) end

---@param player Id
---@param value number
---@return boolean ok, string? reason
function CyberM.stats.setHealth(player, value) end

---@param player Id
---@param maximum number
---@return boolean ok, string? reason
function CyberM.stats.setHealthMax(player, maximum) end

---@param player Id
---@return boolean ok, string? reason
function CyberM.stats.restoreHealth(player) end

---@param player Id
---@param enabled boolean
---@return boolean ok, string? reason
function CyberM.stats.setHealthRegenEnabled(player, enabled) end

---@param player Id
---@param perSecond number
---@return boolean ok, string? reason
function CyberM.stats.setHealthRegenRate(player, perSecond) end

---@param player Id
---@param value number
---@return boolean ok, string? reason
function CyberM.stats.setStamina(player, value) end

---@param player Id
---@param maximum number
---@return boolean ok, string? reason
function CyberM.stats.setStaminaMax(player, maximum) end

---@param player Id
---@return boolean ok, string? reason
function CyberM.stats.restoreStamina(player) end

---@param player Id
---@param enabled boolean
---@return boolean ok, string? reason
function CyberM.stats.setStaminaRegenEnabled(player, enabled) end

---@param player Id
---@param perSecond number
---@return boolean ok, string? reason
function CyberM.stats.setStaminaRegenRate(player, perSecond) end

---@param player Id
---@return {x: number, y: number, z: number, bucket: integer}?
function CyberM.players.position(player) end

---@param player Id
---@param amount number
---@param hit? {attacker?: Id, kind?: string, weapon?: string, bodyPart?: string, direction?: Vector, life?: integer}
---@return boolean ok, string? reason
function CyberM.players.damage(player, amount, hit) end

---@param player Id
---@param amount number
---@return boolean ok, string? reason
function CyberM.players.heal(player, amount) end

---@param player Id
---@param armor number
---@return boolean ok, string? reason
function CyberM.players.setArmor(player, armor) end

---@param player Id
---@param on boolean
---@return boolean ok, string? reason
function CyberM.players.setGodMode(player, on) end

---@param player Id
---@param death? {killer?: Id, cause?: string, weapon?: string, impulse?: Vector}
---@return boolean ok, string? reason
function CyberM.players.kill(player, death) end

---@param player Id
---@param options? {health?: number, graceMs?: number}
---@return boolean ok, string? reason
function CyberM.players.revive(player, options) end

---@param player Id
---@param options? {position?: Position, heading?: number, bucket?: integer, health?: number, graceMs?: number}
---@return boolean ok, string? reason
function CyberM.players.respawn(player, options) end

---@param player Id
---@param on boolean
---@return boolean ok, string? reason
function CyberM.players.setGhosted(player, on) end

---@param player Id
---@param enabled boolean
---@return boolean ok, string? reason
function CyberM.players.setFallDamage(player, enabled) end

---The handler returns false to cancel a hit, or a number to replace its amount.
---@param handler fun(hit: Hit): number|boolean|nil
---@return integer|false handle, string? reason
function CyberM.combat.onDamage(handler) end

---@param handler function|integer
---@return boolean ok, string? reason
function CyberM.combat.offDamage(handler) end

---@param on boolean
---@return boolean ok, string? reason
function CyberM.combat.setFriendlyFire(on) end

---0 or nil is no team.
---@param player Id
---@param team? integer
---@return boolean ok, string? reason
function CyberM.combat.setTeam(player, team) end

---@param multiplier number
---@return boolean ok, string? reason
function CyberM.combat.setDamageMultiplier(multiplier) end

---@param multiplier number
---@return boolean ok, string? reason
function CyberM.combat.setHeadshotMultiplier(multiplier) end

---@param weapon string
---@param multiplier number
---@return boolean ok, string? reason
function CyberM.combat.setWeaponDamageMultiplier(weapon, multiplier) end

---@param kind string
---@param multiplier number
---@return boolean ok, string? reason
function CyberM.combat.setKindDamageMultiplier(kind, multiplier) end

---@param player Id
---@return integer?
function CyberM.routingBuckets.getPlayer(player) end

---@param player Id
---@param bucket integer
---@return boolean ok, string? reason
function CyberM.routingBuckets.setPlayer(player, bucket) end

---@param vehicle Id
---@return integer?
function CyberM.routingBuckets.getEntity(vehicle) end

---@param vehicle Id
---@param bucket integer
---@return boolean ok, string? reason
function CyberM.routingBuckets.setEntity(vehicle, bucket) end

---Whether the access list grants a player a permission, such as "command.race.start". The console, 0, has all.
---@param player Id
---@param permission string
---@return boolean?, string? reason
function IsPlayerAceAllowed(player, permission) end

---The subject of the player's join token, if there is one.
---@param player Id
---@return string?
function CyberM.players.subject(player) end

---Puts a player somewhere on foot, with health and life as they are.
---@param player Id
---@param position Position
---@return boolean ok, string? reason
function CyberM.players.teleport(player, position) end

---@param player Id
---@param on boolean
---@return boolean ok, string? reason
function CyberM.players.setFrozen(player, on) end

---@param player Id
---@param on boolean
---@return boolean ok, string? reason
function CyberM.players.setInvisible(player, on) end

---@return string[] ids
function GetPlayers() end

---The subject, in a list.
---@param player Id
---@return string[]
function GetPlayerIdentifiers(player) end

---Index 0 is the subject.
---@param player Id
---@param index? integer
---@return string?
function GetPlayerIdentifier(player, index) end

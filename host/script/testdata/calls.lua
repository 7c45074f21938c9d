-- How to make every call, for BenchmarkCall. TestEveryCallHasABenchmark fails for one that is missing.
--
-- An entry is the call's arguments, or { arguments, before = statements that are not timed }. Words after a call's
-- name tell its entries apart. A batch makes 50 calls, each with its own i, player p and vehicle id. `on` and `bit`
-- change from one batch to the next, so that a change changes something.
local shared = {
  CreateThread = "nothing", SetTimeout = "0, nothing", ClearTimeout = { "made[i]", before = "made[i] = SetTimeout(1e6, nothing)" },
  Wait = "0", GetGameTimer = "", GetCurrentResourceName = "", print = "'a line', i",
  AddEventHandler = "'added', nothing",
  RemoveEventHandler = { "made[i]", before = "made[i] = AddEventHandler('removed', nothing)" },
  TriggerEvent = "'heard', i", RegisterNetEvent = "'net'", RegisterCommand = "'command', nothing",
  exports = "'answer', nothing", ["exports.call"] = "'bench', 'answer', i",
  ["json.encode"] = "value", ["json.decode"] = "text", LoadResourceFile = "'bench', 'open77.lua'",
  ["os.time"] = "", ["os.date"] = "'%Y-%m-%d'", ["os.difftime"] = "2, 1",
  vehicles = {
    getAttachment = { "id", before = TriggerClientEvent and "V.hitch(id, V.create(definition))" }, getAssembly = "id", getCarrier = "id",
    get = "id", isDoorOpen = "id, 0", isWindowOpen = "id, 0", getState = "id, 'plate'", getDashboard = "id", getFuel = "id", getTuning = "id",
  },
  stats = { get = "p", getHealth = "p", health = "p", getStamina = "p", stamina = "p" },
  players = { all = "", getLifeState = "p", isDead = "p", getPose = "p", getLocalPose = "p" },
}

local client = {
  TriggerServerEvent = "'net', i",
  vehicles = { all = "", warpPlayerIntoVehicle = "p, id, 'driver'", taskPlayerEnterVehicle = "p, id, 'driver'" },
}

local seated, onFoot = "V.warpPlayerIntoVehicle(p, id, 'driver')", "V.forcePlayerOutOfVehicle(p)"
local created, dead, hurt = "made[i] = V.create(definition)", "CyberM.players.kill(p)", "CyberM.stats.setHealth(p, 50)"
local dented, stored = "V.setDamage(id, wreck)", "SetResourceKvp('key' .. i, 'text')"
local paired = created .. " made[-i] = V.create(definition) "
local unjudged = "while CyberM.combat.offDamage(nothing) do end "
local intact, shut, open = "V.repair(id)", "V.update(id, { doors = 0, windows = 0 })", "V.update(id, { doors = 1, windows = 1 })"

local server = {
  TriggerClientEvent = "'net', p, i", ["TriggerClientEvent to all"] = "'net', -1, i",
  IsPlayerAceAllowed = "p, 'command.buy'", GetPlayers = "", GetPlayerIdentifier = "p, 0", GetPlayerIdentifiers = "p", Entity = "id",
  GetPlayerPing = "p", GetEntityAttachedTo = "id",
  CreateVehicle = "'spare', 0, 0, 0", RemoveVehicle = { "made[i]", before = created }, GetVehicle = "id", GetVehicles = "1",
  UpdateVehicleState = "id, 1, 0, bit, 0, 0", SetVehicleTransform = "id, i, bit, 0, 0",
  SetResourceKvp = "'key' .. i, tostring(on)", SetResourceKvpInt = "'key' .. i, bit", SetResourceKvpFloat = "'key' .. i, bit",
  GetResourceKvpString = { "'key' .. i", before = stored }, GetResourceKvpInt = "'key' .. i", GetResourceKvpFloat = "'key' .. i",
  DeleteResourceKvp = { "'key' .. i", before = stored }, StartFindKvp = "'key1'",
  FindKvp = { "made[i]", before = "made[i] = StartFindKvp('key')" }, EndFindKvp = { "made[i]", before = "made[i] = StartFindKvp('key')" },
  storage = {
    set = "'key' .. i, { on, value }", get = { "'key' .. i", before = "CyberM.storage.set('key' .. i, value)" }, keys = "'key1'",
    setPlayer = "p, 'cash', bit", getPlayer = { "p, 'cash'", before = "CyberM.storage.setPlayer(p, 'cash', 5)" }, playerKeys = "p",
  },
  vehicles = {
    create = "definition", ["create with physics"] = "{ record = 'spare', position = { 9 * i, -99, 1 }, physics = 'car' }",
    remove = { "made[i]", before = created }, update = "id, { primaryR = bit }",
    ["update from a snapshot"] = { "id, made[i]", before = "made[i] = V.get(id) made[i].primaryR = bit" },
    ["get with state"] = { "made[i]", before = "made[i] = V.create({ record = 'spare', position = { 0, 0, 0 }, state = value })" },
    ["get with own physics"] = { "made[i]", before = "made[i] = V.create({ record = 'spare', position = { 9 * i, -99, 1 }, physics = raft })" },
    ["all of a bucket"] = "1", ["all up to 10"] = "nil, 10", nearby = "{ 0, 0, 0 }, 9", find = "'car ' .. i", inView = "p",
    setTransform = "id, { i, bit, 0 }", setTimeToLive = "id, 1e9 + bit", setState = "id, 'plate', bit",
    getDamage = "id", setDamage = { "id, wreck", before = intact }, repair = { "id", before = dented },
    registerDamageProfile = "'car', profile", getDamageProfile = { "'car'", before = "V.registerDamageProfile('car', profile)" },
    setBodyDamage = { "id, wreck.body", before = intact }, setBodyCell = "id, 1, bit", setBodyZone = "id, 'front', bit",
    damageBodyCell = { "id, 1, 0.1", before = intact }, damageBodyZone = { "id, 'front', 0.1", before = intact },
    repairBodyCell = { "id, 1", before = dented }, repairBodyZone = { "id, 'front'", before = dented },
    setGlassMask = "id, bit", setGlassBroken = "id, 0, on", breakGlass = { "id, 0", before = intact }, breakAllGlass = { "id", before = intact },
    setLightMask = "id, bit", setLightBroken = "id, 0, on", breakLight = { "id, 0", before = intact },
    setTireMask = "id, bit", setTireBroken = "id, 0, on", breakTire = { "id, 0", before = intact },
    repairGlass = { "id, 0", before = dented }, repairLight = { "id, 0", before = dented }, repairTire = { "id, 0", before = dented },
    repairAllGlass = { "id", before = dented }, repairAllLights = { "id", before = dented }, repairAllTires = { "id", before = dented },
    setDoorMask = "id, bit", setDoorOpen = "id, 0, on", openDoor = { "id, 0", before = shut }, closeDoor = { "id, 0", before = open },
    setWindowOpen = "id, 0, on", openWindow = { "id, 0", before = shut }, closeWindow = { "id, 0", before = open },
    getPlayerSeat = { "p", before = seated }, warpPlayerIntoVehicle = { "p, id, 'driver'", before = onFoot },
    forcePlayerOutOfVehicle = { "p", before = seated }, setPlayerExitLocked = { "p, on", before = seated }, setLockedForPlayer = "id, p, on",
    requestAuthority = { "id, p", before = onFoot .. " V.setTransform(id, CyberM.players.position(p))" },
    hitch = { "made[i], made[-i]", before = paired }, fasten = { "made[i], made[-i], { 0, -2, 1 }, { 0, 0, 90 }", before = paired },
    attach = { "made[i], { parent = made[-i], kind = 'rope', length = 4, hitch = { 0, -2, 0 } }", before = paired },
    detach = { "made[i]", before = paired .. "V.hitch(made[i], made[-i])" }, setCarrier = { "made[i], made[-i]", before = paired },
    breakJoint = { "made[i]", before = paired .. "V.hitch(made[i], made[-i])" },
    setFreeToHitch = "id, on", setHitchVeto = "nothing", setPinned = "id, on", setCollision = "id, { group = bit, ignores = { 1 } }",
    getPoseAt = "id, GetGameTimer() - 100",
    setFuel = "id, bit", setTuning = "id, { torqueScale = 1 + bit }",
    setSimulation = { "made[i], 'server'", before = "made[i] = V.create({ record = 'spare', position = { 9 * i, -99, 1 }, physics = 'car' })" },
    setInput = {
      "made[i], { accelerate = 1 }",
      before = "made[i] = V.create({ record = 'spare', position = { 9 * i, -99, 1 }, physics = 'car', simulation = 'server' })",
    },
  },
  stats = {
    set = "p, 'health', 50 + bit", setHealth = "p, 50 + bit", setStamina = "p, 50 + bit",
    setMax = "p, 'health', 100 + bit", setHealthMax = "p, 100 + bit", setStaminaMax = "p, 100 + bit",
    restore = { "p, 'health'", before = hurt }, restoreHealth = { "p", before = hurt },
    restoreStamina = { "p", before = "CyberM.stats.setStamina(p, 50)" },
    setRegenEnabled = "p, 'health', on", setHealthRegenEnabled = "p, on", setStaminaRegenEnabled = "p, on",
    setRegenRate = "p, 'health', bit", setHealthRegenRate = "p, bit", setStaminaRegenRate = "p, bit",
  },
  players = {
    position = "p", subject = "p", teleport = "p, { i, bit, 0 }", heal = { "p, 1", before = hurt }, setArmor = "p, bit",
    damage = { "p, 1", before = "CyberM.players.setGodMode(p, false) " .. unjudged .. hurt },
    kill = "p", revive = { "p", before = dead }, respawn = { "p", before = dead },
    setGodMode = "p, on", setGhosted = "p, on", setFrozen = "p, on", setInvisible = "p, on", setFallDamage = "p, on",
    setPose = { "p, { position = { i, bit, 0 }, heading = 90 }", before = onFoot }, getPoseAt = "p, GetGameTimer() - 100", getPing = "p",
    setViewpoint = "p, on and { vehicle = id } or nil", getViewpoint = "p", setHidden = "p, on", isHidden = "p",
  },
  peds = { create = "{ i, 0, 0 }", remove = { "made[i]", before = "made[i] = CyberM.peds.create({ i, 0, 0 })" }, all = "", exists = "p" },
  world = { raycast = "{ i, -20, 0.5 }, { 0, 1, 0 }, 300" },
  combat = {
    onDamage = { "nothing", before = unjudged },
    offDamage = { "made[i]", before = "made[i] = CyberM.combat.onDamage(nothing)" },
    setFriendlyFire = "on", setTeam = "p, bit", setDamageMultiplier = "1 + bit", setHeadshotMultiplier = "1 + bit",
    setWeaponDamageMultiplier = "'rifle', 1 + bit", setKindDamageMultiplier = "'fire', 1 + bit",
  },
  routingBuckets = {
    getPlayer = "p", setPlayer = { "p, 2", before = "CyberM.routingBuckets.setPlayer(p, 0)" },
    getEntity = "id", setEntity = { "made[i], 2", before = created },
  },
}

CALLS = { shared, TriggerClientEvent and server or client }

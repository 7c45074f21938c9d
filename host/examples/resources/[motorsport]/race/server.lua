-- A driver at the start types "race", and then passes each checkpoint against the clock.
local vehicles, storage = CyberM.vehicles, CyberM.storage

local track = json.decode(LoadResourceFile(GetCurrentResourceName(), "track.json"))
assert(track and track.checkpoints[1], "track.json is missing, is not JSON, or has no checkpoint")

local runs = {} -- by player: { player, car, checkpoint, started }

local function isAt(car, point) return math.sqrt((car.x - point.x) ^ 2 + (car.y - point.y) ^ 2) <= track.radius end

local function carDrivenBy(player)
  local place = vehicles.getPlayerSeat(player)
  local car = place and vehicles.get(place.vehicleId)
  return car and car.physicsOwner == player and car or nil
end

local function finish(player, ms)
  if not Records.add(player, ms) then return Tell(player, "Finished in %.2f s.", ms / 1000) end
  exports.bank:deposit(player, track.recordPrize)
  Tell(player, "A record: %.2f s! You win %d.", ms / 1000, track.recordPrize)
end

-- Follows a run for one tick, and reports whether it goes on.
local function advance(run)
  local car, ms = carDrivenBy(run.player), GetGameTimer() - run.started
  if not car or car.id ~= run.car or ms > track.timeLimitMs then
    Tell(run.player, "You are out of the race.")
    return false
  end
  if not isAt(car, track.checkpoints[run.checkpoint]) then return true end
  if run.checkpoint == #track.checkpoints then
    finish(run.player, ms)
    return false
  end
  Tell(run.player, "Checkpoint %d of %d.", run.checkpoint, #track.checkpoints)
  run.checkpoint = run.checkpoint + 1
  return true
end

local function follow(run)
  runs[run.player] = run
  CreateThread(function()
    while advance(run) do Wait(0) end
    runs[run.player] = nil
  end)
end

PlayerCommand("race", function(player)
  local car = carDrivenBy(player)
  if runs[player] then return Tell(player, "You are racing already.") end
  if not car or not isAt(car, track.start) then return Tell(player, "Drive to the start first.") end
  follow({ player = player, car = car.id, checkpoint = 1, started = GetGameTimer() })
  Tell(player, "Go!")
end)

-- A reload hands the runs to the next version. Their cars keep their ids and drivers.
AddEventHandler("onResourceStop", function(name)
  if name ~= GetCurrentResourceName() then return end
  local unfinished = {}
  for _, run in pairs(runs) do unfinished[#unfinished + 1] = run end
  assert(storage.set("unfinished", unfinished))
end)

for _, run in ipairs(storage.get("unfinished") or {}) do
  if track.checkpoints[run.checkpoint] then follow(run) end
end
storage.set("unfinished", nil)

-- The ten best times, with one for each driver: { driver, ms, date }.
local storage = CyberM.storage
local PLACES = 10

Records = {}

function Records.all() return storage.get("records") or {} end

-- Notes a time, and reports whether it is the track's new record.
function Records.add(player, ms)
  local best = storage.getPlayer(player, "best")
  if best and best <= ms then return false end
  assert(storage.setPlayer(player, "best", ms))

  local driver = CyberM.players.subject(player) or "guest " .. player
  local before, after = Records.all(), {}
  for _, record in ipairs(before) do
    if record.driver ~= driver then after[#after + 1] = record end
  end
  local place = 1
  while after[place] and after[place].ms <= ms do place = place + 1 end
  table.insert(after, place, { driver = driver, ms = ms, date = os.date("%Y-%m-%d") })
  after[PLACES + 1] = nil
  assert(storage.set("records", after))
  return not before[1] or ms < before[1].ms
end

exports("records", Records.all)

PlayerCommand("records", function(player)
  for place, record in ipairs(Records.all()) do
    Tell(player, "%d. %s, %.2f s, %s", place, record.driver, record.ms / 1000, record.date)
  end
end)

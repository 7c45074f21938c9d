local vehicles = CyberM.vehicles

local told = {} -- the last message to each player
AddEventHandler("chat:tell", function(player, text) told[player] = text end)

local function expect(player, pattern)
  return (told[player] or ""):match(pattern) or error(("the player was told %q, not %q"):format(told[player], pattern), 2)
end

local function say(player, line)
  told[player] = nil
  Sim.command(player, line)
  Wait(500)
  return player
end

local function join(subject)
  local player = assert(Sim.join(nil, subject))
  Sim.link(player, { latencyMs = 60, jitterMs = 10, loss = 0.02 })
  Wait(500)
  return player
end

local function buy(player, record) return expect(say(player, "buy " .. record), "bought (%w+)") end

local function getsIn(player, plate)
  Sim.enter(player, vehicles.find(plate), "driver")
  Wait(1000)
  return vehicles.get(vehicles.find(plate)).physicsOwner == player
end

-- Buys a car and drives the track at a speed, calling a function after the first checkpoint.
local function race(subject, speed, meanwhile)
  local player = join(subject)
  assert(getsIn(player, buy(player, "hatchback")))
  expect(say(player, "race"), "Go!")
  for leg, velocity in ipairs({ { 0, speed, 0 }, { speed, 0, 0 }, { 0, -speed, 0 } }) do
    Sim.drive(player, velocity)
    Wait(150 / speed * 1000)
    if leg == 1 and meanwhile then meanwhile(player) end
  end
  Sim.drive(player, { 0, 0, 0 })
  Wait(500)
  return player
end

local function test(name, body)
  body()
  for _, player in ipairs(GetPlayers()) do Sim.leave(player) end
  assert(#vehicles.all() == 0, "a car was left out")
  print("ok: " .. name)
end

CreateThread(function()
  test("a car costs its price, and opens only for its owner", function()
    local ann, bob = join("ann"), join("bob")
    local plate = buy(ann, "coupe")
    expect(say(ann, "buy coupe"), "cannot afford")
    expect(say(ann, "balance"), "You have 5000%.")
    expect(say(bob, "park " .. plate), "none of your plates")
    assert(not getsIn(bob, plate) and getsIn(ann, plate))
  end)

  test("a car opens for its owner after the garage has been stopped", function()
    local joe = join("joe")
    local plate = buy(joe, "scooter")
    for _, line in ipairs({ "stop garage", "start dealership" }) do assert(Sim.command(0, line)) end
    Wait(500)
    assert(getsIn(joe, plate))
  end)

  test("a sale that the garage cannot make costs nothing", function()
    local eve = join("eve")
    exports.bank:deposit(eve, 1000)
    for _ = 1, 50 do assert(exports.garage:add(eve, "scooter", "motorcycle")) end
    expect(say(eve, "buy scooter"), "the garage is full")
    expect(say(eve, "balance"), "You have 21000%.")
  end)

  test("a car waits in the garage, with its dents, until its owner is back", function()
    local ann = join("ann")
    local plate = expect(say(ann, "cars"), "(%w+): coupe, parked")
    say(ann, "take " .. plate)
    assert(getsIn(ann, plate))
    Sim.damage(ann, vehicles.find(plate), { health = 0.5 })
    Wait(500)
    expect(say(ann, "park " .. plate), "is parked")
    assert(not vehicles.find(plate))
    say(ann, "take " .. plate)
    expect(say(ann, "take " .. plate), "out already")
    local car = vehicles.get(vehicles.find(plate))
    assert(math.abs(car.health - 0.5) < 0.01 and car.state.plate == plate and car.serverState.firstOwner == "ann")
  end)

  test("a record wins the prize, and a slower time only a place", function()
    local kim = race("kim", 25)
    expect(kim, "A record")
    expect(say(kim, "balance"), "You have 12000%.")
    local lou = race("lou", 20)
    expect(lou, "Finished in")
    expect(say(lou, "records"), "^2%. lou, 22%.%d%d s, 2030%-01%-01$")
  end)

  test("getting out ends a race", function() expect(race("max", 30, Sim.exit), "out of the race") end)

  test("a race goes on through a reload of everything", function()
    local function reload()
      for _, name in ipairs({ "race", "garage", "bank", "chat", "dealership" }) do assert(Sim.command(0, "restart " .. name)) end
    end
    expect(race("ida", 30, reload), "A record")
    assert(#exports.race:records() == 3)
  end)
end)

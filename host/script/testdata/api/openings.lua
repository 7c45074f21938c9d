same(V.doors, { frontLeft = 0, frontRight = 1, backLeft = 2, backRight = 3, trunk = 4, hood = 5 })
same(V.windows, { frontLeft = 0, frontRight = 1, backLeft = 2, backRight = 3 })
local id = car()

for field, noun in pairs({ doors = "Door", windows = "Window" }) do
  local open, close, set, isOpen = V["open" .. noun], V["close" .. noun], V["set" .. noun .. "Open"], V["is" .. noun .. "Open"]
  for name, bit in pairs(V[field]) do
    ok(open(id, name))
    same({ V.get(id)[field], isOpen(id, bit) }, { 1 << bit, true })
    ok(close(id, bit))
    same(isOpen(id, name), false)
  end
  ok(set(id, "back_right", true))
  same(V.get(id)[field], 8)
  ok(set(id, "backRight", false))
  same(V.get(id)[field], 0)
  for _, call in ipairs({ open, close, set }) do
    refused("unknown_name", call(id, "hatch", true))
    refused("out_of_range", call(id, 6, true))
    refused("unknown_vehicle", call(0, 0, true))
  end
  failed("unknown_name", isOpen(id, "hatch"))
  unknown(isOpen(0, 0))
end
refused("unknown_name", V.openWindow(id, "trunk"))
ok(V.setDoorMask(id, 63))
same(V.get(id).doors, 63)
refused("out_of_range", V.setDoorMask(id, 64))

local beside, distant = Sim.join(), Sim.join({ x = 40, y = 0, z = 0 })
ok(Sim.door(beside, id, "trunk", false))
ok(Sim.door(distant, id, "hood", false))
settle()
same({ V.isDoorOpen(id, "trunk"), V.isDoorOpen(id, "hood") }, { false, true })

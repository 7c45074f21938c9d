local function copy(v) return json.decode(json.encode(v)) end
local player, id = Sim.join(), car({ state = { plate = "KV 204" }, serverState = { price = 900 } })
local function seen() settle() return onClient(player, "return V.getState(...)", id) end

-- Server-only state stays so until its key is deleted.
ok(V.setState(id, "code", { 1, 2 }, false))
ok(V.setState(id, "price", 800))
refused("server_only", V.setState(id, "price", 700, true))
same(V.getState(id), { plate = "KV 204", price = 800, code = { 1, 2 } })
same(seen(), { plate = "KV 204" })
local state = Entity(id).state
state:set("plate", "secret", false)
state.code = nil
state.code = 5
same({ state.plate, seen() }, { "secret", { code = 5 } })
raises("unknown_vehicle", function() Entity(999).state.code = 1 end)
failed("conflicting_field:serverState", V.create({ record = "car", position = { 0, 0, 0 }, state = { a = 1 }, serverState = { a = 2 } }))

-- A snapshot has the state and a definition of the resource's own, so it makes the same vehicle again.
local raft = car({ physics = { body = { boxes = { { min = { 0, 0, 0 }, max = { 2, 1, 4 }, mass = 321 } } } }, state = { a = { b = {} } }, serverState = { c = 1.5 } })
ok(V.setFuel(raft, 0.25))
ok(V.setTuning(raft, { gripScale = 2 }))
local before = copy(V.get(raft))
assert(before.physics:find("321"), before.physics)
ok(V.remove(raft))
raft = assert(V.create(before))
local after = V.get(raft)
same({ after.physics, after.state, after.serverState }, { before.physics, { a = { b = {} } }, { c = 1.5 } })
same({ V.getFuel(raft), V.getTuning(raft).gripScale }, { 0.25, 2 })

-- As a patch it leaves them alone.
ok(V.update(raft, copy(after)))
ok(V.setState(raft, "a", 2))
ok(V.update(raft, after))
same(V.getState(raft, "a"), 2)
after.state.a.b = 1
refused("read_only_field:state", V.update(raft, after))
after = V.get(raft)
after.physics = after.physics:gsub("321", "322")
refused("read_only_field:physics", V.update(raft, after))

-- Sent to a client, it has neither the secrets nor the definition.
same(onClient(player, "local v = (...).list[1] return { v.state, v.serverState, v.physics }", { list = { V.get(raft) } }), { { a = 2 } })

-- A test's wall clock starts at noon on 1 January 2030, UTC, and follows the game's.
same(os.time(), 1893499200)
Wait(61000)
same(os.date("%Y-%m-%d %H:%M:%S"), "2030-01-01 12:01:01")
same(os.date("!%A %d %b %y, %j %%", 86400), "Friday 02 Jan 70, 002 %")
same(os.date("*t", 86400), { year = 1970, month = 1, day = 2, hour = 0, min = 0, sec = 0, wday = 6, yday = 2, isdst = false })
same(os.time(os.date("*t")), os.time())
same(os.difftime(os.time({ year = 2030, month = 1, day = 32 }), os.time({ year = 2030, month = 1, day = 1 })), 31 * 86400)
raises("os.time", os.time, { year = 2030 })
raises("os.date", os.date, "%c", 1e300)

local name = GetCurrentResourceName()
same(json.decode(LoadResourceFile(name, "./acl.json")), { ["1"] = { "command.vehicle.*" } })
same(onClient(Sim.join(), "return LoadResourceFile(...)", name, "acl.json"), LoadResourceFile(name, "acl.json"))
unknown(LoadResourceFile(name, "none.json"))
failed("not_owner", LoadResourceFile("vehicles", "server.lua"))
for _, path in ipairs({ "../api/acl.json", "/acl.json", "." }) do failed("unreadable", LoadResourceFile(name, path)) end

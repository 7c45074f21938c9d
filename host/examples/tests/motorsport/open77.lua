resource "motorsport_test"

permission "world.vehicles"

server_script "test.lua"

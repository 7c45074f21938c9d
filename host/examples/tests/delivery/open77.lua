resource "delivery_test"

permission "world.vehicles"

server_script "test.lua"

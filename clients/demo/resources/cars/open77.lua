resource "cars"
version "1.0.0"

permissions { "world.vehicles" }

server_script "server.lua"

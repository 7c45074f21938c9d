resource "delivery"
version "1.0.0"

permissions { "world.vehicles", "network.events" }

shared_script "rules.lua"
server_script "server.lua"
client_script "client.lua"

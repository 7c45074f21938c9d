resource "vehicles"
version "1.0.0"

permissions { "world.vehicles", "vehicles.read", "network.events" }

server_script "server.lua"
client_script "client.lua"

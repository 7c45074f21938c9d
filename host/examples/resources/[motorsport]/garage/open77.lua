resource "garage"
version "1.0.0"

dependency "chat"
permission "world.vehicles"

server_scripts { "@chat/helpers.lua", "server.lua" }

resource "race"
version "1.0.0"

dependencies { "bank", "chat" }
permission "world.vehicles"

server_scripts { "@chat/helpers.lua", "records.lua", "server.lua" }

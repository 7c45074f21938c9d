resource "bank"
version "1.0.0"

dependency "chat"

server_scripts { "@chat/helpers.lua", "server.lua" }

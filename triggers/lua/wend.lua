---@meta
-- Generated from the tables in src/script.

---@class wend
wend = {}

---Sends one command to the game, as it is.
---@param text string
function wend.send(text) end

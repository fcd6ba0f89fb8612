-- The standard library as it was for saves of format 1, wherever it gave an answer that it no longer gives.
local _, tools = ...
local globals = tools.globals

globals.rawget, globals.rawlen = rawget, rawlen

tools.most_keys_scanned = math.huge

function tools.integer(value, _, default) return value or default end

function tools.is_absent() return false end

function tools.environment_of() return globals._G end

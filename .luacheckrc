std = "lua54"
max_line_length = 120
max_comment_line_length = 120

local interface = {
  "define", "special", "rule", "part", "move", "piece", "mark", "terrain", "pile", "phase", "check", "verb",
  "ending", "shortcut", "option", "public", "private", "secret", "step", "slide", "leap", "hop", "arg", "csv",
}
read_globals = interface

-- These show a callback's whole signature to whoever copies them, used or not.
for _, path in ipairs { "scripts/specials", "scripts/rules/arms-control.lua", "src/workshop/templates" } do
  files[path] = { unused_args = false }
end

-- Definitions have no bodies, and each field's help must stay on its line.
files["scripts/meta"] = { globals = interface, unused = false, max_comment_line_length = false }

-- These are edited only by a step in the changelog.
files["tests/frozen"] = { max_line_length = false }

-- These test for a function of older Luas, as portable libraries do.
for _, path in ipairs { "tests/frozen/2/additions.lua", "tests/scenarios/scripting/portable.lua" } do
  files[path] = { read_globals = { "unpack" } }
end

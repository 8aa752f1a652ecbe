-- "min" is what Lua 5.1, LuaJIT, 5.3 and 5.4 all have.
std = "min"
max_line_length = 100
include_files = { "**/*.lua", "rockspec/*.rockspec", ".ci/*.lua", ".busted", ".luacheckrc" }
exclude_files = { "build" }

-- Only some versions have these; code that uses one tests for it first.
read_globals = {
  "jit", "loadstring", "getfenv", "setfenv", "unpack", "newproxy",
  math = { fields = { "type", "atan2", "tointeger", "maxinteger", "mininteger" } },
  table = { fields = { "unpack" } },
}

-- Definitions have no bodies, and an annotation cannot be split over lines.
files["lua/sdlcollide/types"] = { unused = false, max_comment_line_length = false }
files["spec"] = { std = "+busted" }
files["docs/love"] = { globals = { "love" } }
files["spec/love"] = { globals = { "love" } }

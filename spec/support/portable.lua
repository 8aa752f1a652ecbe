-- busted's command for a LuaJIT of another platform, where busted's own C modules are not built.
-- It wants them only for its clock and its colours.
package.loaded.system = { gettime = os.time, monotime = os.clock }
package.loaded.term = { isatty = function() return false end }

-- On arm64 its compiler would fuse the specs' own multiplies and adds, and so change their scenes.
require("jit.opt").start("-fuse")

table.insert(arg, 1, "--output=plainTerminal")
require("busted.runner")({ standalone = false })

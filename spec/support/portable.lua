-- busted's command for a LuaJIT of another platform, where busted's own C modules are not built.
-- It wants them only for its clock and its colours.
package.loaded.system = { gettime = os.time, monotime = os.clock }
package.loaded.term = { isatty = function() return false end }

table.insert(arg, 1, "--output=plainTerminal")
require("busted.runner")({ standalone = false })

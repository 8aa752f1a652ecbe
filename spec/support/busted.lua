-- busted's command, for whichever interpreter runs this file. The installed one is tied to one Lua.
table.insert(arg, 1, "--output=plainTerminal")
require("busted.runner")({ standalone = false })

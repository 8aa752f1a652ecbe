-- Runs the examples of the pages named, for a Lua that has no busted. Run it in an empty folder.
local examples = dofile(arg[0]:match("^(.*)%.ci/") .. "spec/support/examples.lua")
local checked = 0
for _, path in ipairs(arg) do
  checked = checked + examples.run(examples.read(path), path)
end
assert(checked > 0, "nothing was checked")

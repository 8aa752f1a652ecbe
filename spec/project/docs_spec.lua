local check = require("spec.support.check")
local examples = require("spec.support.examples")
local files = require("spec.support.files")

-- As GitHub makes them from headings.
local function anchorsOf(page)
  local anchors = {}
  for heading in page:gmatch("\n#+ ([^\n]*)") do
    anchors[heading:lower():gsub("Ö", "ö"):gsub("[^%w _\128-\255-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

describe("the manual", function()
  local pages = files.find("docs", "%.md$")

  it("has each page in the README's table", function()
    local readme = examples.read("README.md")
    for _, path in ipairs(pages) do
      assert(readme:find("](" .. path .. ")", 1, true), "README.md does not link to " .. path)
    end
  end)

  for _, path in ipairs({ "README.md", (table.unpack or unpack)(pages) }) do
    local page = examples.read(path)

    it("has working examples and links in " .. path, function()
      for target, anchor in page:gsub("```.-```", ""):gmatch("%]%(([^):#]*)#?([^):]*)%)") do
        local linked = target == "" and page or examples.read(path:match("^(.-)[^/]*$") .. target)
        assert(anchor == "" or anchorsOf(linked)[anchor], "no heading for #" .. anchor)
      end
      files.besideArt(function() examples.run(page, path) end)
    end)
  end
end)

describe("the runner of examples", function()
  local function run(...)
    return examples.run(table.concat({ ... }, "\n"), "page")
  end

  local function fails(message, ...)
    local page = table.concat({ ... }, "\n")
    check.raises(function() run(page) end, message)
  end

  it("lets a block use the locals of those above it", function()
    assert.equal(1, run("```lua", "local a = 2", "```", "```lua", "print(a, nil) --> 2 nil", "```"))
  end)

  it("checks all that a loop prints", function()
    assert.equal(1, run("```lua", "for i = 1, 2 do print(i) end", "--> 1", "--> 2", "```"))
    fails("page:2: prints '1 2', not '1'", "```lua", "for i = 1, 2 do print(i) end --> 1", "```")
  end)

  it("reports wrong output, missing output and errors at the page's line", function()
    fails("page:3: prints '1', not '2'", "Text", "```lua", "print(1) --> 2", "```")
    fails("page:2: prints '', not '1'", "```lua", "if false then print(1) end --> 1", "```")
    fails("page:3: broken", "Text", "```lua", "error('broken')", "```")
  end)

  it("only compiles the blocks that need LÖVE or a window", function()
    assert.equal(0, run("```lua love", "error('ran')", "```"))
    fails("page:2:", "```lua window", "local = 1", "```")
  end)

  it("refuses a block that it would otherwise pass over", function()
    fails("unknown kind of block", "```lua skip", "```")
    fails("never closed", "```lua")
  end)
end)

-- Joins C sources into one file, on standard output.
--   luajit .ci/join.lua FILE.c...
--
-- The headers come first, once each and after those that they include; then each source, without
-- its includes. A template (*_template.h) stays where it is included, as part of that source.
-- What was private to a source stays so: its macros are undefined after it, and its static names,
-- types and enumerators get its path as a suffix, so that they meet neither another source's nor
-- those of a system's headers.

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function setOf(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local KEYWORDS = setOf([[void bool char short int long float double signed unsigned const volatile
  static extern inline typedef struct union enum restrict _Noreturn _Static_assert __attribute__
  __declspec _Alignas alignas static_assert]])

-- Tokens

local function endOfQuoted(text, at, quote)
  repeat
    at = assert(text:find("[\\" .. quote .. "]", at + 1), "a quote is never closed")
    local isEscape = text:sub(at, at) == "\\"
    if isEscape then at = at + 1 end
  until not isEscape
  return at
end

-- Each token of code has its `text`, and the blanks and comments `before` it. The second result
-- is what follows the last.
local function tokenize(text)
  local tokens, at, from, inDirective = {}, 1, 1, false
  while at <= #text do
    local first, two = text:sub(at, at), text:sub(at, at + 1)
    if two == "/*" then
      at = select(2, text:find("*/", at + 2, true)) + 1
    elseif two == "//" then
      at = text:find("\n", at, true)
    elseif two == "\\\n" then
      at = at + 2
    elseif first:find("%s") then
      inDirective, at = inDirective and first ~= "\n", at + 1
    else
      local last = (first == '"' or first == "'") and endOfQuoted(text, at, first)
        or select(2, text:find("^%.?%d[%w_.]*", at)) or select(2, text:find("^[%w_]+", at))
        or two == "->" and at + 1 or at
      inDirective = inDirective or first == "#"
      tokens[#tokens + 1] = {
        text = text:sub(at, last), before = text:sub(from, at - 1), inDirective = inDirective,
        isName = first:find("[%a_]") ~= nil,
      }
      at, from = last + 1, last + 1
    end
  end
  return tokens, text:sub(from)
end

local OPENS, CLOSES = setOf("( [ {"), setOf(") ] }")
local TAGGED, ENDS_DECLARATOR = setOf("struct union enum"), setOf("; , = [ ( : )")

-- What a bracket holds: the members of a "struct" (or union), an "enum", a "pointer" as in
-- `(*name)(...)`, or "other".
local function kindOfBracket(code, i)
  local function textAt(offset) return code[i + offset] and code[i + offset].text end
  if textAt(0) == "(" then return textAt(1) == "*" and textAt(3) == ")" and "pointer" or "other" end
  local keyword = TAGGED[textAt(-1)] and textAt(-1) or TAGGED[textAt(-2)] and textAt(-2)
  if textAt(0) ~= "{" or not keyword then return "other" end
  return keyword == "enum" and "enum" or "struct"
end

-- Marks the tokens that name a member, and returns the names that are declared at file scope, each
-- with whether it is private: all are, but for the functions and variables that are not static.
local function analyse(tokens)
  local code, declared, brackets = {}, {}, {}
  local inInitializer, isPrivate = false, false
  for i, token in ipairs(tokens) do
    local previous = i > 1 and tokens[i - 1].text
    token.isMember = previous == "." or previous == "->"
    if not token.inDirective then code[#code + 1] = token end
  end
  for i, token in ipairs(code) do
    local text, depth = token.text, #brackets
    if OPENS[text] then
      brackets[depth + 1] = kindOfBracket(code, i)
    elseif CLOSES[text] then
      if depth == 1 and text == "}" and brackets[1] == "other" and not inInitializer then
        isPrivate = false -- a function has ended
      end
      brackets[depth] = nil
    elseif depth == 0 and (text == "=" or text == ";" or text == ",") then
      inInitializer, isPrivate = text == "=", isPrivate and text ~= ";"
    elseif depth == 0 and (text == "static" or text == "typedef") then
      isPrivate = true
    elseif token.isName and not KEYWORDS[text] and not inInitializer then
      local previous, following = i > 1 and code[i - 1].text, code[i + 1].text
      if brackets[depth] == "pointer" then depth = depth - 1 end
      local scope = table.concat(brackets, " ", 1, depth):gsub("struct ?", "")
      local isDeclarator = ENDS_DECLARATOR[following]
        and not (following == "(" and kindOfBracket(code, i + 1) == "pointer")
      if brackets[depth] == "struct" and isDeclarator then
        token.isMember = true
      elseif scope == "enum" and (previous == "{" or previous == ",")
        or scope == "" and TAGGED[previous] and following == "{" then
        declared[text] = true
      elseif scope == "" and isDeclarator then
        declared[text] = declared[text] or isPrivate
      end
    end
  end
  return declared
end

-- For offsetof, and each macro that is built on it, which argument starts with a member's name.
local memberArguments = { offsetof = 2 }

local function learnMemberArguments(text)
  for name, list, body in text:gsub("\\\n", ""):gmatch("#define ([%w_]+)(%b())([^\n]*)") do
    local member, place = body:match("offsetof%([^,]*, ([%w_]+)"), 0
    for parameter in list:gmatch("[%w_]+") do
      place = place + 1
      if parameter == member then memberArguments[name] = place end
    end
  end
end

local function markMemberArguments(tokens)
  for i, token in ipairs(tokens) do
    local commas, depth, at = memberArguments[token.text], 0, i + 1
    while commas and commas > 1 do
      at = at + 1
      local text = tokens[at].text
      depth = depth + (OPENS[text] and 1 or CLOSES[text] and -1 or 0)
      if depth == 0 and text == "," then commas = commas - 1 end
    end
    if commas then tokens[at + 1].isMember = true end
  end
end

local function macrosOf(text)
  local names = {}
  for name in ("\n" .. text):gmatch("\n *# *define +([%w_]+)") do names[#names + 1] = name end
  return names
end

-- Includes

local headers, isIncluded = {}, {}

local function resolve(from, name)
  local path, count = from:match("^(.*/)") .. name
  repeat path, count = path:gsub("[^/]+/%.%./", "", 1) until count == 0
  return path
end

-- A file's text without its own includes, whose headers are now in `headers`.
local function withoutIncludes(path)
  return (("\n" .. read(path)):gsub('\n#include "(.-)"[^\n]*', function(name)
    local header = resolve(path, name)
    if header == "src/sdlcollide.h" then return '\n#include "sdlcollide.h"' end
    if header:find("_template%.h$") then return withoutIncludes(header) end
    if not isIncluded[header] then
      isIncluded[header] = true
      local text = withoutIncludes(header)
      headers[#headers + 1] = { path = header, text = text }
    end
    return ""
  end))
end

local sources = {}
for i, path in ipairs(arg) do sources[i] = { path = path, text = withoutIncludes(path) } end

-- Output

-- Macros look like declarations, and a source may complete a struct that a header has named.
local kept = {}

local function writePart(path, text)
  io.write("\n/* ---- ", path, " ---- */\n", text)
end

io.write([[
/* sdlcollide in one file, generated from its sources. It needs a C11 compiler, sdlcollide.h and
   Lua's headers. Never compile it with -ffast-math.

]], (read("LICENSE"):gsub("[^\n]+", "   %0")), [[ */
#define SC_SINGLE_FILE
#define SC_PRAGMA_FLAGS
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* some of the headers' inline ones */
#endif
]])

for _, header in ipairs(headers) do
  writePart(header.path, header.text)
  learnMemberArguments(header.text)
  for name in header.text:gmatch("struct (sc_[%w_]+)") do kept[name] = true end
  for _, name in ipairs(macrosOf(header.text)) do kept[name] = true end
end

for _, source in ipairs(sources) do
  local tokens, rest = tokenize(source.text)
  local suffix, renamed = source.path:match("^src(/.*)%.c$"):gsub("%W", "_"), {}
  for name, isPrivate in pairs(analyse(tokens)) do
    if isPrivate and not kept[name] then renamed[name] = name .. suffix end
  end
  learnMemberArguments(source.text)
  markMemberArguments(tokens)
  local parts = {}
  for i, token in ipairs(tokens) do
    parts[i] = token.before .. (not token.isMember and renamed[token.text] or token.text)
  end
  writePart(source.path, table.concat(parts) .. rest)
  for _, name in ipairs(macrosOf(source.text)) do io.write("#undef ", name, "\n") end
end

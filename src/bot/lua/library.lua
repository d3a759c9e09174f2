--- The global names that a script sees: Lua's own, without those that reach outside the bot, and
--- with others in place of those that would differ from run to run or escape its limits.

local core = require("core")
local steps = require("steps")

local library = {}

local globals = {}

local KEPT = "_VERSION assert error getmetatable ipairs select tonumber type "
    .. "rawequal rawget rawlen rawset"

for name in KEPT:gmatch("%S+") do
    globals[name] = _G[name]
end
for _, name in ipairs({ "math", "string", "table", "utf8" }) do
    globals[name] = {}
    for key, value in pairs(_G[name]) do
        globals[name][key] = value
    end
end
globals._G = globals
globals.string.dump = nil
getmetatable("").__metatable = false

local ABSENT = {
    io = 'a bot has no files; give it what it needs under the scenario\'s "parameters"',
    os = "a bot has no processes and no real clock; me.time is the run's",
    dofile = "a bot has no files; use require",
    loadfile = "a bot has no files; use require",
    load = "a bot runs only the code that is stored with the run; use require",
    package = "require finds only bots' modules",
    coroutine = "a bot is one coroutine, and can make no others",
    debug = "use print, and run with --trace",
    collectgarbage = "garbage is collected at each checkpoint",
}

setmetatable(globals, {
    __metatable = false,
    __index = function(_, name)
        if ABSENT[name] then
            error(('there is no "%s": %s'):format(name, ABSENT[name]), 2)
        end
    end,
})

local UNORDERED = "keys that are %ss have no order that is the same in each run; "
    .. "use a guid or a name as the key"

---@param t table
---@param removed? any a key that may no longer be in it
---@return any[] keys numbers, then strings, then booleans, each in rising order
local function sorted_keys(t, removed)
    local lists = { number = {}, string = {}, boolean = {} }
    local function add(key)
        local list = lists[type(key)] or error(UNORDERED:format(type(key)), 0)
        list[#list + 1] = key
    end
    for key in next, t do
        add(key)
    end
    if removed ~= nil and rawget(t, removed) == nil then
        add(removed)
    end
    local keys, strings, booleans = lists.number, lists.string, lists.boolean
    table.sort(keys)
    table.sort(strings)
    table.move(strings, 1, #strings, #keys + 1, keys)
    return table.move(#booleans == 2 and { false, true } or booleans, 1, #booleans, #keys + 1, keys)
end

function globals.pairs(t)
    local iterator, state, first = pairs(t)
    if iterator ~= next then
        return iterator, state, first
    end
    local keys, index = sorted_keys(t), 0
    return function()
        repeat
            index = index + 1
        until index > #keys or rawget(t, keys[index]) ~= nil
        return keys[index], rawget(t, keys[index])
    end
end

---@type table<table, { keys: any[], places: table<any, integer> }> of the traversals under way
local traversals = setmetatable({}, { __mode = "k" })

function globals.next(t, previous)
    local traversal = previous ~= nil and traversals[t]
    if not (traversal and traversal.places[previous]) then
        traversal = { keys = sorted_keys(t, previous), places = {} }
        for place, key in ipairs(traversal.keys) do
            traversal.places[key] = place
        end
    end
    for place = (traversal.places[previous] or 0) + 1, #traversal.keys do
        local key = traversal.keys[place]
        if rawget(t, key) ~= nil then
            traversals[t] = previous ~= nil and traversal or nil
            return key, rawget(t, key)
        end
    end
    traversals[t] = nil
    return nil
end

-- Lua's own picks its pivots by the clock, which shows in the order of equal items.
function globals.table.sort(list, less)
    if not less then
        return table.sort(list)
    end
    local items, order = table.move(list, 1, #list, 1, {}), {}
    for index = 1, #list do
        order[index] = index
    end
    table.sort(order, function(a, b)
        if a < b then
            return not less(items[b], items[a])
        end
        return less(items[a], items[b])
    end)
    for index, from in ipairs(order) do
        list[index] = items[from]
    end
end

-- An address would differ from run to run.
function globals.tostring(value)
    local text = tostring(value)
    return type(value) == "string" and text or text:match("^(%a+): 0x%x+$") or text
end

function globals.math.random(first, last)
    if not first then
        return core.random()
    end
    local least, most = math.tointeger(last and first or 1), math.tointeger(last or first)
    if not least or not most or least > most then
        error("math.random takes whole numbers, the lesser first", 2)
    end
    return core.random(least, most)
end

function globals.math.randomseed()
    error("math.random is the client's own stream; give the run a --seed", 2)
end

function globals.print(...)
    local words = table.pack(...)
    for index = 1, words.n do
        words[index] = globals.tostring(words[index])
    end
    core.trace(core.line(), table.concat(words, " ", 1, words.n))
end

-- No instructions are counted in a finalizer.
function globals.setmetatable(t, metatable)
    if
        type(metatable) == "table"
        and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil)
    then
        error(
            "__gc and __mode would make a bot depend on when garbage is collected; leave them out",
            2
        )
    end
    return setmetatable(t, metatable)
end

---@param handler? function
---@param succeeded boolean
---@param ... any
---@return any ...
local function caught(handler, succeeded, ...)
    local problem = ...
    if succeeded then
        return true, ...
    end
    if not steps.may_catch(problem) then
        error(problem)
    elseif handler then
        return false, (handler(problem))
    end
    return false, problem
end

function globals.pcall(...)
    return caught(nil, pcall(...))
end

-- The handler runs after the stack has unwound, where its instructions are counted.
function globals.xpcall(call, handler, ...)
    return caught(handler, pcall(call, ...))
end

--- The files of one bot share their globals, but each finds modules from its own folder.
---@param find_module fun(name: string): any
---@return table
function library.environment(find_module)
    return setmetatable(
        { require = find_module },
        { __index = globals, __newindex = globals, __metatable = false }
    )
end

return library

--- Uses `me` and the library as the bytes of me.parameters.choices say, with any values at all.

local choices, used, kept = {}, 0, {}

local function pick(list)
    used = used + 1
    return list[(choices[used] or 0) % #list + 1]
end

-- stylua: ignore
local ATOMS = {
    0, 1, -1, 0.5, 3, 40, 1e308, 0 / 0, math.huge, math.maxinteger, math.mininteger, true, false,
    "", "*", "Life*", "1s", "told", "run", "walk", "random", "item", "door", "monster", "portal",
    "continue", "retry", "strength", "@pop", "\0", "\xff", "%s%n", ("x"):rep(300), "42.1N, 33.6E",
    "0xA9B40019 [84 7.1 94]", "0xFFFF0100 [1e30 0 0]", "@telepoi x", print,
}

-- stylua: ignore
local KEYS = {
    "name", "kind", "within", "pick", "target", "place", "route", "for", "timeout", "if", "unless",
    "sees", "near", "chance", "on_failure", "may_fail", "time_as", "text", "to", "expect", "power",
    "pace", "item", "do", "steps", "guid", "gone", "distance", "position", "count", "value", 1, 2,
}

local LIBRARY = { pairs, next, tostring, print, table.sort, math.random, setmetatable, require }

local function value(me, depth)
    local shape = pick { "atom", "atom", "nil", "kept", "object", "table", "table", "function" }
    if shape == "table" and depth < 3 then
        local made = {}
        for _ = 1, pick { 1, 2, 3, 0 } do
            made[pick(KEYS)] = value(me, depth + 1)
        end
        return made
    elseif shape == "function" then
        return function()
            return me[pick(me.parameters.members)](me, value(me, depth + 1))
        end
    elseif shape == "object" then
        local objects = me:objects()
        return objects[1] and pick(objects)
    elseif shape == "kept" then
        return kept[1] and pick(kept)
    end
    return shape ~= "nil" and pick(ATOMS) or nil
end

local function use(me)
    local what = pick { "member", "member", "member", "field", "library" }
    if what == "field" then
        return value(me, 0)[pick(KEYS)]
    elseif what == "library" then
        return pick(LIBRARY)(value(me, 0), value(me, 0))
    end
    local member = me[pick(me.parameters.members)]
    return type(member) ~= "function" and member or member(me, value(me, 0), value(me, 0))
end

return {
    steps = function(me)
        choices = me.parameters.choices
        while used < #choices do
            kept[#kept + 1] = select(2, pcall(use, me))
        end
        me:check("script", true)
    end,
}

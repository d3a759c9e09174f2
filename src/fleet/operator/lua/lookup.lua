--- Finds the places that a scenario gives by name, before the first bot logs in: the operator has
--- the server send it to each, and notes where it arrives. ACE's search for a dungeon stalls its
--- loop, so no name is looked up during a run.

local commands = require("commands")
local core = require("core")
local host = require("host")

local lookup = {}

local LIST_MARK = "All POIs: "

---@param name string
---@return string
local function describe_unknown_point(name)
    local list = commands.ask("telepoi list", { LIST_MARK }).text:match(LIST_MARK .. "(.+)") or ""
    local known = {}
    for point in list:gmatch("[^, ][^,]*") do
        if point:lower() ~= name:lower() then -- ACE lists what it was asked for, too
            known[#known + 1] = point
        end
    end
    local nearest = core.suggest(name, known)
    local cure = nearest and ('did you mean "%s"?'):format(nearest:sub(1, 100))
        or known[1] and "it has " .. table.concat(known, ", "):sub(1, 700)
        or "its world has none, so paste a position in place of the name"
    return ('the server has no point of interest "%s"; %s'):format(name, cure)
end

--- Nil if the reply, and the operator's arrival, give the place's position.
---@param name string
---@param command "telepoi"|"teledungeon"
---@param reply Reply
---@return ("input"|"run")? blame
---@return string? problem
local function judge(name, command, reply)
    if reply.kind == "text" and command == "telepoi" then
        return "input", describe_unknown_point(name)
    elseif reply.kind == "text" then
        return "input",
            string.format(
                'the server has no portal whose name holds "%s"; give the name on the '
                    .. "dungeon's entrance portal, or its landblock",
                name
            )
    elseif reply.kind == "refusal" and host.is_on_standin() then
        return "input",
            string.format(
                'the stand-in knows no place by name, such as "%s"; run it on ACE: '
                    .. "portalstorm-lab --world-sql BASE --world-sql PATCHES ACE_DIR portalstorm "
                    .. "run ...",
                name
            )
    elseif reply.kind == "refusal" then
        return "input",
            string.format('the server has no @%s; paste a position in place of "%s"', command, name)
    elseif reply.kind == "silence" then
        return "run", ('the server left "@%s %s" unanswered; see its log'):format(command, name)
    elseif reply.kind == "stuck" then
        return "run",
            ('the server never finishes loading "%s"; %s'):format(name, commands.STUCK_CURE)
    elseif command == "teledungeon" and not host.is_indoors(core.arrival_position()) then
        return "input",
            string.format(
                'the server takes the first portal whose name holds "%s", and that leads '
                    .. "outdoors, to %s; give more of the name, or the dungeon's landblock",
                name,
                core.arrival_position()
            )
    end
    return nil
end

function lookup.find_places()
    for index, name, command in host.next_unknown_place do
        local miss = command == "teledungeon" and "Couldn't find dungeon" or '" not found.'
        local blame, problem =
            judge(name, command, commands.ask(command .. " " .. name, { miss, LIST_MARK }, true))
        if blame then
            commands.refuse_run(blame, host.settings().path .. ": " .. problem)
        end
        host.locate_place(index, core.arrival_position())
        host.event("place-found", ('"%s" is at %s'):format(name, core.arrival_position()))
    end
end

return lookup

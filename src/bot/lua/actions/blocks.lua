--- The actions that order a JSON bot's other steps. A script has Lua's own for that.

local acting = require("acting")
local core = require("core")
local programs = require("programs")

---@type Action[]
return {
    {
        name = "sequence",
        help = "Does its steps in order",
        required = { "steps" },
        is_block = true,
        run = function(step)
            programs.perform_all(step.steps)
        end,
    },
    {
        name = "repeat",
        help = "Does its steps over and over: so many times, for so long, or for ever",
        required = { "steps" },
        optional = { "times", "for" },
        is_block = true,
        run = function(step)
            local times, duration = step.times, step["for"]
            local left = times and math.floor(acting.draw({ times[1], times[2] + 1 })) or math.huge
            local limit = duration and duration[2] > 0 and core.now() + acting.draw(duration)
                or math.huge
            while left > 0 and core.now() < limit do
                programs.perform_all(step.steps)
                left = left - 1
            end
        end,
    },
    {
        name = "choose",
        help = "Does one of its steps, drawn by their weights",
        required = { "steps" },
        is_block = true,
        run = function(step)
            programs.perform(core.step(step.steps.handle, core.choose(step.steps.handle)))
        end,
    },
    {
        name = "bot",
        help = "Does the steps of another bot, once",
        required = { "bot" },
        is_block = true,
        run = function(step)
            programs.call(step.bot, "steps")
        end,
    },
}

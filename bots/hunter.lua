--- Hunts the nearest monster, or wanders until there is one.

---@type portalstorm.Bot
local hunter = {}

function hunter.steps(me)
    local prey = me:nearest { kind = "monster", within = me.parameters.hunting_range or 40 }
    if not prey then
        return me:wander()
    end
    me:timed("kill", function()
        me:attack(prey, { power = 0.5 })
    end)
    me:check("survived", me.health > 0)
    me:wait("2s")
end

return hunter

local hunter = {}

function hunter.steps(me)
    local prey = me:nearest { kind = "monster", within = 70 }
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

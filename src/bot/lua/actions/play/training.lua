--- Spending experience and skill credits. ACE logs an error for what a character cannot pay, and
--- tells it nothing, so the price is checked first, as the retail client does.

local acting = require("acting")
local core = require("core")
local steps = require("steps")

---@param step Step
---@param price integer
---@param means integer
---@param unit string
local function check_price(step, price, means, unit)
    if price > means then
        steps.fail(
            "cannot-afford",
            ("%s costs %d %s, and it has %d"):format(step.name, price, unit, means)
        )
    end
end

---@param step Step
local function train(step)
    local kind, id, credits = core.trait(step.name)
    if credits and not step.experience then
        check_price(step, credits, core.player("skill_credits"), "skill credits")
        acting.ask(step, "train_skill", { number = id, amount = credits, text = step.name })
        return
    end
    if not core.cost_of(step.name, 1) then
        steps.fail("cannot-train", step.name .. (credits and " is not trained" or " is at its top"))
    end
    local unspent = core.player("unspent_experience")
    local ranks = step.count or 1
    if step.experience then
        local affordable = core.ranks_for(step.name, math.floor(math.min(step.experience, unspent)))
        ranks = math.min(affordable, step.count or affordable)
    end
    local price = ranks > 0 and core.cost_of(step.name, ranks)
    if price then
        check_price(step, price, unspent, "experience")
        acting.ask(step, "raise_" .. kind, { number = id, amount = price, text = step.name })
    end
end

---@type Action[]
return {
    {
        name = "train",
        help = "Raises an attribute, a vital or a skill, or trains a skill",
        required = { "name" },
        optional = { "count", "experience" },
        needs = "world",
        timeout = acting.MOMENT_SECONDS,
        run = train,
    },
}

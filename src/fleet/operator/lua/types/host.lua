---@meta host
-- The bindings in src/fleet/operator/bindings.c, and what they take and give.

---@class Profile: userdata

---@class Settings
---@field scenario string
---@field path string
---@field account string
---@field level_to_watch integer
---@field level_to_move integer
---@field needed_level integer 0 if the scenario can do without the operator
---@field purpose? string of that level
---@field lack_of_rights string the message for an account that is below it
---@field prepares boolean
---@field surveys boolean
---@field lists_players boolean
---@field on_real_clock boolean
---@field poll_interval number
---@field home Position where new characters start

---@class Stage
---@field number integer from 1
---@field start number
---@field finish number
---@field hold number
---@field is_drain boolean

---@class MoveRequest
---@field client integer
---@field guid integer
---@field character string
---@field destination? Position nil if it is only to be prepared or outfitted
---@field wishes integer as builds.lua has them
---@field wanted? Character if it has wishes
---@field is_first boolean so whatever was done for it before may be lost

---@class host
---@field settings fun(): Settings
---@field stage fun(): Stage?
---@field has_begun fun(): boolean the first bot has passed its checks
---@field is_on_standin fun(): boolean
---@field is_leaving fun(): boolean
---@field set_ready fun(ready: boolean)
---@field event fun(kind: string, detail: string)
---@field fail fun(blame: "input"|"run", message: string)
---@field command fun(line: string)
---@field teleport fun(position: Position)
---@field expect fun(mark: string, other?: string) forgets the last reply
---@field reply fun(): (string?, boolean) the first line since that had a mark, or was a refusal
---@field heard_until fun(): number when it sent the last ping that was answered in time
---@field next_unknown_place fun(_: any, after?: integer): (integer?, string, "telepoi"|"teledungeon")
---@field locate_place fun(index: integer, position: Position)
---@field is_indoors fun(position: Position): boolean
---@field take_request fun(): MoveRequest?
---@field appraise fun(guid: integer): boolean false if it cannot now
---@field fetch fun(client: integer, character: string) and tells that client's owner when
---@field begin_poll fun()
---@field send_drain_sample fun(collected: boolean) of what this poll has recorded
---@field record_heap fun(reply: string): boolean
---@field record_database_queue fun(reply: string): boolean
---@field record_status fun(reply: string): (boolean, number?) whether it was whole, and the uptime
---@field shows_restart fun(uptime_before: number, uptime_after: number, elapsed: number): boolean
---@field read_profile fun(reply?: string): Profile? with no reply, one that has just begun
---@field record_profile fun(before: Profile, after: Profile, elapsed: number): (boolean, boolean) whether that gave a tick, and whether the server times one
---@field busiest_parts fun(before: Profile, after: Profile, elapsed: number): string?
---@field busiest_landblocks fun(reply: string): string?
---@field meet_players fun(reply: string)
---@field survey_task fun(is_idle: boolean): ("none"|"poll"|"return", number)
---@field survey_polled fun(reply: string, asked: number)
---@field survey_threw fun()
local host

return host

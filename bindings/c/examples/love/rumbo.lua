-- All of rumbo.h, through LuaJIT's FFI: `rumbo.walls_nearest` is `rumbo_walls_nearest`, and
-- `rumbo.NONE` is `RUMBO_NONE`. Copy the header and the shared library beside this file.

local ffi = require("ffi")

---@type table<string, any>
local rumbo = {}

-- The FFI has no preprocessor.
local header = assert(love.filesystem.read("rumbo.h"))
for name, value in header:gmatch("#define RUMBO_([%w_]+) (%S+)") do
  rumbo[name] = value == "UINT32_MAX" and 0xffffffff or tonumber(value)
end
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))

-- A library cannot be loaded from inside a .love file, so a packed game keeps it alongside.
local is_packed = love.filesystem.isFused() or love.filesystem.getSource():match("%.love$")
local folder = is_packed and love.filesystem.getSourceBaseDirectory() or love.filesystem.getSource()
local file = ({ Windows = "rumbo_c.dll", OSX = "librumbo_c.dylib" })[ffi.os] or "librumbo_c.so"
local library = ffi.load(folder .. "/" .. file)

---Raises an error status. Otherwise tells whether there was an answer.
---@param status integer
---@return boolean
function rumbo.check(status)
  if status < 0 then error(ffi.string(library.rumbo_message()), 2) end
  return status == rumbo.OK
end

---Calls a function that makes a handle, and leaves that for the garbage collector to free.
---It is not for `run_shots`, whose handle is the run's.
---@param name string The handle's type without its prefix, such as "Walls".
---@param make function
---@return ffi.cdata*? handle Nil if there was no answer.
function rumbo.new(name, make, ...)
  local arguments, handle = { ... }, ffi.new("Rumbo" .. name .. " *[1]")
  arguments[select("#", ...) + 1] = handle
  if rumbo.check(make(unpack(arguments, 1, select("#", ...) + 1))) then
    return ffi.gc(handle[0], rumbo[name:lower() .. "_free"])
  end
end

return setmetatable(rumbo, {
  __index = function(_, name)
    rumbo[name] = library["rumbo_" .. name]
    return rumbo[name]
  end,
})

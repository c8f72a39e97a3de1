-- A robot at the mouse turns to face the nearest wall, while a stage flies at it.
--
--   cp PREFIX/include/rumbo.h PREFIX/lib/librumbo_c.so . && love .
--
-- `love . --report` skips ten seconds, prints how things stand, draws one frame and quits.

local ffi = require("ffi")
local rumbo = require("rumbo")

local corners = { { 0, 0 }, { 400, 0 }, { 400, 300 }, { 0, 300 } }
local walls = rumbo.new("Walls", rumbo.walls_polygon, ffi.new("RumboPoint[4]", corners), 4)
local run = rumbo.new("Run", rumbo.stage_start, rumbo.new("Stage", rumbo.stage_built_in, "swoop"), 42)
local clock = rumbo.new("Clock", rumbo.clock_new, 60)

local robot = { x = 120, y = 260, heading = rumbo.angle_from_degrees(350), steps = 0 }
local nearest, ships = ffi.new("RumboNearest"), ffi.new("RumboShip[64]")
local count, fraction = ffi.new("uint32_t[1]"), ffi.new("float[1]")

local function tick()
  local is_found = rumbo.check(rumbo.walls_nearest(walls, rumbo.ALL_LAYERS, robot.x, robot.y, math.huge, nearest))
  if is_found and robot.heading ~= nearest.angle then
    robot.heading = rumbo.angle_turn_toward(robot.heading, nearest.angle, rumbo.turn_from_degrees(3))
    robot.steps = robot.steps + 1
  end
  rumbo.check(rumbo.run_set_player(run, robot.x, robot.y))
  rumbo.check(rumbo.run_tick(run))
end

local is_report = false

---@param arguments string[]
function love.load(arguments)
  is_report = arguments[1] == "--report"
  if not is_report then return end
  for _ = 1, 600 do tick() end
  rumbo.check(rumbo.run_ships(run, 1, ships, 64, count))
  print(("Wall %d is %.0f away. The robot faces it, at %.0f degrees, after %d steps."):format(
    nearest.wall, nearest.distance, rumbo.angle_to_degrees(robot.heading), robot.steps))
  print(("After 600 ticks there are %d ships, and ship %d is at (%.0f, %.0f)."):format(
    count[0], ships[0].id, ships[0].position.x, ships[0].position.y))
end

---@param x number
---@param y number
function love.mousemoved(x, y)
  robot.x, robot.y = x / 2, y / 2
end

---@param dt number
function love.update(dt)
  rumbo.check(rumbo.clock_advance(clock, dt, count))
  for _ = 1, count[0] do tick() end
end

---@param x number
---@param y number
---@param heading integer
local function arrow(x, y, heading)
  love.graphics.push()
  love.graphics.translate(x, y)
  love.graphics.rotate(rumbo.angle_to_radians(heading))
  love.graphics.polygon("fill", 7, 0, -5, 5, -5, -5)
  love.graphics.pop()
end

function love.draw()
  love.graphics.scale(2)
  love.graphics.setColor(1, 1, 1)
  love.graphics.rectangle("line", 0, 0, 400, 300)
  love.graphics.circle("fill", nearest.point.x, nearest.point.y, 3)
  arrow(robot.x, robot.y, robot.heading)

  rumbo.check(rumbo.clock_fraction(clock, fraction))
  rumbo.check(rumbo.run_ships(run, fraction[0], ships, 64, count))
  love.graphics.setColor(1, 0.7, 0.2)
  for index = 0, count[0] - 1 do
    arrow(ships[index].position.x, ships[index].position.y, ships[index].heading)
  end
  if is_report then love.event.quit() end
end

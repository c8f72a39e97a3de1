---@param settings table
function love.conf(settings)
  settings.window.title = "rumbo"
  settings.modules.audio = false
end

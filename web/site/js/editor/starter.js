/** The text of a new stage. */
export const STARTER = `# Ctrl+Space lists what can be written at the cursor.
rumbo = 2
size = [224, 288]

[[formation]]
at = [112, 50]
spacing = [20, 20]
grid = "aaaaaa"

[[wave]]
slots = "a"
path = "enter"
gap = 0.2

[[attack]]
every = [2, 3]
path = "dive"

[path.enter]
start = [40, -12]
speed = 130
steps = [
  { fly = 140 },
  { left = 180, radius = 36 },
  { join = "slot", radius = 24 },
]

[path.dive]
speed = 110
steps = [
  { aim = "player", radius = 30 },
  { fire = "fan" },
  { exit = "wrap" },
  { join = "slot", radius = 20 },
]

[pattern.fan]
steps = [{ shot = "pellet", fan = 3, spread = 30, speed = 140 }]
`;

local sin, cos = math.sin, math.cos
local bodies = {}
for k = 1, 5 do bodies[k] = { k, sin(2 * k), cos(3 * k), cos(k) / 10, sin(k) / 10, 0.01 * k, 1 / k } end
local function advance(dt)
  for i = 1, 5 do
    local a = bodies[i]
    local x, y, z, vx, vy, vz, mass = a[1], a[2], a[3], a[4], a[5], a[6], a[7]
    for j = i + 1, 5 do
      local b = bodies[j]
      local dx, dy, dz = x - b[1], y - b[2], z - b[3]
      local square = dx * dx + dy * dy + dz * dz + 0.5
      local pull = dt / (square * math.sqrt(square))
      local other, own = b[7] * pull, mass * pull
      vx, vy, vz = vx - dx * other, vy - dy * other, vz - dz * other
      b[4], b[5], b[6] = b[4] + dx * own, b[5] + dy * own, b[6] + dz * own
    end
    a[1], a[2], a[3], a[4], a[5], a[6] = x + vx * dt, y + vy * dt, z + vz * dt, vx, vy, vz
  end
end
for _ = 1, 500000 do advance(0.0001) end
print(string.format("%.4f", bodies[1][1]))

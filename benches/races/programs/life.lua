local n, cells = 64, {}
for i = 0, n * n - 1 do cells[i] = i * i % 7 < 3 and 1 or 0 end
local function at(x, y) return cells[y % n * n + x % n] end
local function next_state(i)
  local x, y, around = i % n, math.floor(i / n), 0
  for dy = -1, 1 do
    for dx = -1, 1 do around = around + at(x + dx, y + dy) end
  end
  around = around - at(x, y)
  return (around == 3 or around == 2 and at(x, y) == 1) and 1 or 0
end
for _ = 1, 60 do
  local new = {}
  for i = 0, n * n - 1 do new[i] = next_state(i) end
  cells = new
end
local alive = 0
for i = 0, n * n - 1 do alive = alive + cells[i] end
print(alive)

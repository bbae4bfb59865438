local function escapes(cx, cy)
  local x, y = 0, 0
  for _ = 1, 100 do
    x, y = x * x - y * y + cx, 2 * x * y + cy
    if x * x + y * y > 4 then return true end
  end
  return false
end
local count = 0
for row = 0, 999 do
  for column = 0, 999 do
    if escapes(column / 400 - 2, row / 500 - 1) then count = count + 1 end
  end
end
print(count)

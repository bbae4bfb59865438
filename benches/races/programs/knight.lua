local across, down = { 1, 2, 2, 1, -1, -2, -2, -1 }, { 2, 1, -1, -2, -2, -1, 1, 2 }
local board = {}
for y = 1, 5 do board[y] = { false, false, false, false, false } end
local function tours(x, y, left)
  if left == 0 then return 1 end
  board[y][x] = true
  local found = 0
  for move = 1, 8 do
    local nx, ny = x + across[move], y + down[move]
    if nx >= 1 and nx <= 5 and ny >= 1 and ny <= 5 and not board[ny][nx] then
      found = found + tours(nx, ny, left - 1)
    end
  end
  board[y][x] = false
  return found
end
print(tours(1, 1, 24))

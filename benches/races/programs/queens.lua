local function safe(placed, row, column)
  for earlier = 1, row - 1 do
    local apart = placed[earlier] - column
    if apart == 0 or apart == row - earlier or apart == earlier - row then return false end
  end
  return true
end
local function ways(placed, row, n)
  if row > n then return 1 end
  local count = 0
  for column = 1, n do
    if safe(placed, row, column) then
      placed[row] = column
      count = count + ways(placed, row + 1, n)
    end
  end
  return count
end
print(ways({}, 1, 10))

local function least(lo, hi, holds)
  while lo < hi do
    local mid = math.floor((lo + hi) / 2)
    if holds(mid) then hi = mid else lo = mid + 1 end
  end
  return lo
end
local squares, total, wanted = {}, 0, 0
for i = 1, 100000 do squares[i - 1] = i * i end
local function reaches(i) return squares[i] >= wanted end
for i = 1, 1000000 do
  wanted = i * 9973
  total = total + least(0, 99999, reaches)
end
print(string.format("%d", total))

local function merge(a, b)
  local out, i, j = {}, 1, 1
  while i <= #a and j <= #b do
    if a[i] <= b[j] then
      out[#out + 1], i = a[i], i + 1
    else
      out[#out + 1], j = b[j], j + 1
    end
  end
  table.move(a, i, #a, #out + 1, out)
  return table.move(b, j, #b, #out + 1, out)
end
local function sorted(xs)
  if #xs < 2 then return xs end
  local half = math.floor(#xs / 2)
  return merge(sorted(table.move(xs, 1, half, 1, {})), sorted(table.move(xs, half + 1, #xs, 1, {})))
end
local xs = {}
for i = 1, 200000 do xs[i] = i * 7919 % 100003 end
print(sorted(xs)[1001])

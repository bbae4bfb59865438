local function make(depth)
  if depth == 0 then return {} end
  return { make(depth - 1), make(depth - 1) }
end
local function count(tree)
  if #tree == 0 then return 1 end
  return count(tree[1]) + count(tree[2]) + 1
end
local total = 0
for _ = 1, 20 do total = total + count(make(15)) end
print(total)

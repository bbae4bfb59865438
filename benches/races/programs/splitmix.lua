local function mix(z)
  z = bit.bxor(z, bit.rshift(z, 30)) * 0xbf58476d1ce4e5b9ULL
  z = bit.bxor(z, bit.rshift(z, 27)) * 0x94d049bb133111ebULL
  return bit.bxor(z, bit.rshift(z, 31))
end
local state, total = 0ULL, 0
for _ = 1, 30000000 do
  state = state + 0x9e3779b97f4a7c15ULL
  total = total + tonumber(mix(state) % 1000)
end
print(total)

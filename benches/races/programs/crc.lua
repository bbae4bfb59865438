local entries = {}
for i = 0, 255 do
  local c = i
  for _ = 1, 8 do c = bit.band(c, 1) == 1 and bit.bxor(bit.rshift(c, 1), 0xedb88320) or bit.rshift(c, 1) end
  entries[i] = c
end
local crc = -1
for i = 1, 20000000 do crc = bit.bxor(entries[bit.band(bit.bxor(crc, i), 255)], bit.rshift(crc, 8)) end
print(string.format("%d", bit.bnot(crc) % 2 ^ 32))

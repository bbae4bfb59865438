local u = {}
for i = 1, 2000 do u[i] = i % 7 end
for _ = 1, 5000 do
  local old = u
  u = { old[1] }
  for i = 2, 1999 do u[i] = old[i] * 0.5 + (old[i - 1] + old[i + 1]) * 0.25 end
  u[2000] = old[2000]
end
print(string.format("%.6f", u[1001]))

local ways = {}
for i = 0, 200000 do ways[i] = i == 0 and 1 or 0 end
for coin = 1, 50 do
  for i = coin, 200000 do ways[i] = (ways[i] + ways[i - coin]) % 1000000007 end
end
print(ways[200000])

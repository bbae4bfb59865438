local accounts = {}
for id = 1, 1000 do accounts[id] = { id = id, balance = 100, moves = 0 } end
for t = 1, 2000000 do
  local account = accounts[t * 7 % 1000 + 1]
  account.balance, account.moves = account.balance + t % 500 / 100, account.moves + 1
end
local total = 0
for _, account in ipairs(accounts) do total = total + account.balance end
print(string.format("%.2f", total))

# What may be written without asking. A change applies to the next call. A key left out takes its default.
# Amounts are in the ledger's currency, and the defaults shown are those for CNY.

# For each token or device.
# calls_per_minute: 600

# A host's write above this waits for you. What you type yourself waits only above ten times as much.
# approve_above: 2000

# So does whatever takes the hosts' total for one day above this.
# daily_total: 10000

# A tool's tier: write, approval or destructive. Nothing lowers destructive.
# tiers:
#   finance.remove_entry: approval

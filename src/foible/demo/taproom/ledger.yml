object:
  name: ledger
  aliases: [accounts]
  description: The inn's accounts, swollen with steam.
  details: >-
    The inn would just about pay, but for one line. On the first of every month since 1899:
    "O., 6 gold, and a clean envelope."
  portable: true
  weight: 2
  bulk: 1

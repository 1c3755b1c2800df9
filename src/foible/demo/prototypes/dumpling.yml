object:
  name: dumpling
  description: Plum, probably. Surprisingly heavy.
  portable: true
  weight: 0.5
  satisfies: {hunger: 5}

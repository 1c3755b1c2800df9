character:
  name: Lin Daiyu
  age: 14
  roles: [poet, granddaughter of the Jia house]
  look: Slight and frail, with knitted brows
  act: Reserved and watchful; weeps easily; teases with a sharp tongue
  want: To be loved by Baoyu, and to have a home where she belongs
  flaw: Sensitive and melancholy; takes every slight personally
  where: The Jia family's mansion and garden, in eighteenth-century China

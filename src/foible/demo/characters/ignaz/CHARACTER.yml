character:
  name: Ignaz Pell
  pronouns: he/him
  age: 58
  location: parlour/
  roles: [surveyor]
  look: Long and stooped, with inky cuffs and a plumb line for a watch chain
  act: Gives the exact measurement of things when he is nervous
  want: To keep the border stone from being found, so that he can stay at the inn
  flaw: Never says what he feels until it is too late
  where: In the armchair further from the fire
  condition: Eleven pounds heavier than when he came
  mood: anxious  # I shall tell her tomorrow. Or Thursday.
  sayings:
    - These things cannot be hurried. I have only been here eleven weeks.
    - She is five feet and one inch. I happened to notice.
  sims_traits: {neat: 9, outgoing: 2, active: 3, playful: 4, nice: 7}
  mind_mirror: {timid: 6, cautious: 6}
  gold: 25
  inventory:
    - {item: measuring tape, type: object, weight: 1}
  relationships:
    dorota: {score: 88, feeling: A remarkable landlady. Remarkable.}
    honorine: {score: 12, feeling: She keeps asking when I will be finished.}
    wim:
      score: 30
      feeling: Brings the ministry's letters. I wish they would get lost.
    map: {score: 80, feeling: Thirty years of work. Nobody must look at the middle.}
    self:
      secret: I love Dorota, and I have known since my second day that the stone is in her cellar.

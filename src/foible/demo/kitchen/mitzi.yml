character:
  name: Mitzi Kubelka
  pronouns: she/her
  age: 19
  location: kitchen/
  roles: [cook]
  look: Tall and floury, with a tram driver's cap that she made out of a tea cosy
  act: Says "ding ding" when she wants people out of her way
  want: To see her mother's inn sold, so that she can go to the city and drive a tram
  flaw: Acts first and is sorry for weeks afterwards
  where: At the stove, steering a saucepan lid
  condition: Healthy, but sleeping badly
  mood: guilty  # I only wanted them to send a small inspector.
  sayings:
    - Ding ding! Mind the dumplings.
    - Nineteen years, and the fastest thing I have ever seen is a cheese rolling downhill.
  sims_traits: {neat: 2, outgoing: 6, active: 8, playful: 5, nice: 4}
  gold: 4
  inventory:
    - kitchen/cellar-key.yml
  relationships:
    dorota: {score: 78, feeling: My mother. She will die behind that bar and leave it to me.}
    wim:
      score: 55
      feeling: Has been to the city twice and noticed nothing.
    hen: {score: 62, feeling: The only one I have told.}
    self:
      secret: I wrote the unsigned letter that brought the tax collector here.

character:
  name: Honorine Brack
  pronouns: she/her
  age: 37
  location: parlour/
  roles: [tax collector]
  look: Buttoned to the chin in black, with a red nose and straw on both knees
  act: Tells people what their belongings would fetch at auction
  want: To sell the inn at noon tomorrow and be promoted to somewhere warm
  flaw: Takes every kindness for a bribe
  where: Nearest the fire, feeling down the side of her armchair
  condition: Has had the same cold since October
  mood: irritated  # I had it in the yard. I know I had it in the yard.
  sayings:
    - That is a nice coat. Four gold, with the buttons.
    - I am told there are districts with lemon trees.
  sims_traits: {neat: 9, outgoing: 5, active: 6, playful: 2, nice: 3}
  needs:
    hunger: 3  # If I eat her soup, she will think she has won.
  metric: {hp: 60}
  gold: 40
  inventory:
    - {item: handkerchief, type: object, condition: overworked}
  relationships:
    dorota: {score: 10, feeling: Twenty-two years of fraud. One almost admires it.}
    ignaz: {score: 18, feeling: Eleven weeks to find one stone.}
    wim:
      score: 12
      feeling: Late.
    brass-seal: {score: 85, feeling: I am nobody without it.}
    self:
      secret: I have lost my brass seal, and without it I cannot sell so much as a spoon.

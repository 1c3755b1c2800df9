character:
  name: Dorota Kubelka
  aliases: [innkeeper, landlady]
  pronouns: she/her
  age: 54
  location: taproom/
  roles: [innkeeper]
  look: Short and broad, with a grey bun and a stick of chalk behind one ear
  act: Answers bad news by offering soup
  want: To keep her inn, The Two Hats, from being sold for unpaid tax
  flaw: Would rather lie than ask for help
  where: Behind the bar, drying a mug that is already dry
  condition: Strong, apart from her knees
  mood: wary  # Two officials in one week.
  sayings:
    - Sit down, you're dripping on two countries.
    - Eat first. Nobody was ever ruined during soup.
  sims_traits: {neat: 5, outgoing: 6, active: 5, playful: 4, nice: 5}
  metric: {reputation: 70}
  gold: 11
  inventory: []
  relationships:
    wim:
      score: 50
      feeling: Reads my post and has the grace to blush.
    mitzi: {score: 92, feeling: My daughter. All this will be hers.}
    ignaz: {score: 42, feeling: The slowest surveyor alive. I have started saving him the crust.}
    honorine: {score: 5, feeling: She counted my spoons.}
    oom: {score: 75, feeling: He must never learn who really pays his wages.}
    ledger: {score: 65, feeling: Nobody's business.}
    taproom/: {score: 90, feeling: I know every board by its noise.}
    self:
      secret: I hid the border stone in my cellar, on a barrel of cabbage.

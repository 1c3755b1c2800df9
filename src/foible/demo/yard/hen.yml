character:
  name: The Archduchess
  aliases: [chicken, bird]
  pronouns: she/her
  location: yard/
  roles: [hen]
  look: A stout speckled hen with a low opinion of you
  act: Cannot talk, and only clucks
  want: To hatch the shiny egg  # Any day now.
  flaw: Steals small bright things
  sayings: [Bok., "Bok bok. Bok."]
  portable: true
  weight: 3
  bulk: 2
  needs: {hunger: 5}
  relationships:
    brass-seal: {score: 95, feeling: My child.}

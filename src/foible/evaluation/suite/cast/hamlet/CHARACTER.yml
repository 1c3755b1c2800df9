character:
  name: Hamlet
  age: 30
  roles: [Prince of Denmark, scholar]
  look: Dressed in mourning black, a book in his hand
  act: Broods alone; answers with bitter, witty wordplay; philosophises
  want: To learn the truth of his father's death and avenge it
  flaw: Melancholy and indecisive; he overthinks, delays, and blames himself for neglecting his duty
  where: The castle of Elsinore, Denmark, in the age of swords
